package dev.idgen.autoconfigure;

import dev.idgen.IdRefusedException;
import dev.idgen.ledger.Ledger;
import dev.idgen.ledger.file.FileLedger;
import dev.idgen.ledger.jdbc.JdbcLedger;
import java.nio.file.Path;
import javax.sql.DataSource;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;

/** The ledger for each {@code idgen.ledger.type}. They are lazy, so that an application that needs none starts. */
@Configuration(proxyBeanMethods = false)
final class Ledgers {

    private static final String TYPE = "idgen.ledger.type";

    static IdRefusedException missing(LedgerProperties.Type type) {
        return new IdRefusedException(
                "idgen has no ledger in which to reserve ids.",
                switch (type) {
                    case JDBC ->
                        "Add spring-boot-starter-jdbc (with HikariCP) and a driver, and set spring.datasource.url or"
                                + " idgen.ledger.jdbc.url. Without a database, choose another " + TYPE + ".";
                    case FILE -> "Set " + TYPE + " to file, with no spaces around it.";
                });
    }

    @Bean
    @Lazy
    @ConditionalOnMissingBean
    @ConditionalOnProperty(name = TYPE, havingValue = "file")
    Ledger idgenFileLedger(IdgenSettings settings) {
        SnowflakeProperties snowflake = settings.properties().snowflake();
        if (snowflake.workerId() == null) {
            throw new IdRefusedException(
                    TYPE + " is file, which cannot lease worker ids: other instances cannot see it.",
                    "Give each instance its own idgen.snowflake.worker-id, or use a ledger that all instances share.");
        }
        String path = settings.properties().ledger().file().path();
        String name = "worker-" + snowflake.settings().firstWorker() + ".ledger";
        return new FileLedger(
                path != null ? Path.of(path.strip()) : Path.of(System.getProperty("user.home"), ".idgen", name));
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = {"com.zaxxer.hikari.HikariConfig", "org.springframework.jdbc.core.JdbcTemplate"})
    @ConditionalOnProperty(name = TYPE, havingValue = "jdbc", matchIfMissing = true)
    static final class Jdbc {

        @Bean
        @Lazy
        @ConditionalOnMissingBean
        Ledger idgenJdbcLedger(
                IdgenSettings settings,
                @IdgenDataSource ObjectProvider<DataSource> qualified,
                ObjectProvider<DataSource> application) {
            LedgerProperties.Jdbc jdbc = settings.properties().ledger().jdbc();
            return new JdbcLedger(
                    LedgerConnection.choose(jdbc, qualified, application),
                    jdbc.settings(settings.properties().timeout()));
        }
    }
}
