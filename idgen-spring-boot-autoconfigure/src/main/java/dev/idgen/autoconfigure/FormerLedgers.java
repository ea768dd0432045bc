package dev.idgen.autoconfigure;

import dev.idgen.IdRefusedException;
import dev.idgen.ledger.Ledger;
import dev.idgen.ledger.jdbc.FormerLedger;
import dev.idgen.ledger.jdbc.JdbcLedger;
import dev.idgen.sql.DataSources;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.sql.DataSource;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;
import org.springframework.jdbc.datasource.SimpleDriverDataSource;
import org.springframework.util.StringUtils;

/** Lists the places in which the application may have kept its ledger before. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(name = "org.springframework.jdbc.core.JdbcTemplate")
final class FormerLedgers {

    @Bean
    @Lazy
    LedgerMove idgenLedgerMove(
            IdgenSettings settings,
            ObjectProvider<Ledger> present,
            @IdgenDataSource ObjectProvider<DataSource> qualified,
            ObjectProvider<DataSource> application) {
        LedgerProperties ledger = settings.properties().ledger();
        LedgerProperties.Move move = ledger.move();
        String own = LedgerProperties.tableName(
                "idgen.ledger.jdbc.table", ledger.jdbc().table());
        Set<String> tables = new LinkedHashSet<>(
                move.table() != null
                        ? List.of(LedgerProperties.tableName("idgen.ledger.move.table", move.table()))
                        : List.of(own, LedgerProperties.DEFAULT_TABLE));
        boolean atHome = present.getIfAvailable() instanceof JdbcLedger
                && !StringUtils.hasText(ledger.jdbc().url())
                && qualified.getIfAvailable() == null;
        if (atHome && !move.enabled()) {
            tables.remove(own);
        }
        String url = move.url();
        List<DataSource> sources = url != null
                ? List.of(connect(url.strip(), move))
                : application.stream()
                        .flatMap(source -> DataSources.targets(source).orElse(List.of(source)).stream())
                        .map(DataSources::unwrap)
                        .distinct()
                        .toList();
        return new LedgerMove(
                sources.stream()
                        .flatMap(source -> tables.stream().map(table -> new FormerLedger(source, table)))
                        .toList(),
                move.enabled());
    }

    private static DataSource connect(String url, LedgerProperties.Move move) {
        try {
            SimpleDriverDataSource source = new SimpleDriverDataSource(DriverManager.getDriver(url), url);
            source.setUsername(move.username());
            source.setPassword(move.password());
            return source;
        } catch (SQLException e) {
            throw new IdRefusedException(
                    "No JDBC driver accepts idgen.ledger.move.url.", "Correct the URL, or add its driver.");
        }
    }
}
