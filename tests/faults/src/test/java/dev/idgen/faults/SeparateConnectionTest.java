package dev.idgen.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.IdGenerationException;
import dev.idgen.ledger.Ledger;
import dev.idgen.ledger.LedgerEntry;
import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.transaction.support.TransactionTemplate;

/** The ledger has connections of its own. Each check is also run on a ledger that has not, to show that it can fail. */
class SeparateConnectionTest {

    private static final int TRANSACTIONS = 8;
    private static final int POOL_SIZE = 2;
    private static final int MORE_THAN_THE_RESERVE = 50_000;

    private final Database database = Engine.POSTGRESQL.newDatabase();
    private final Setup setup = Setup.on(database)
            .with("spring.datasource.hikari.maximum-pool-size=" + POOL_SIZE)
            .declare("", Strategy.SEGMENT);

    /** Whoever uses this DataSource, from whichever thread, is in the caller's transaction. */
    static class OneConnection {
        @Bean
        SingleConnectionDataSource dataSource(Environment environment) {
            return new SingleConnectionDataSource(
                    environment.getRequiredProperty("spring.datasource.url"),
                    environment.getRequiredProperty("spring.datasource.username"),
                    environment.getRequiredProperty("spring.datasource.password"),
                    true);
        }
    }

    /** The mistake: a ledger that is right in all but using the application's DataSource. */
    static class SharingLedger implements Ledger {
        private final JdbcTemplate jdbc;

        SharingLedger(DataSource application) {
            jdbc = new JdbcTemplate(application);
        }

        @Override
        public LedgerEntry read(String key) {
            return list(key).stream()
                    .filter(row -> row.key().equals(key))
                    .findAny()
                    .orElse(LedgerEntry.absent(key));
        }

        @Override
        public List<LedgerEntry> list(String prefix) {
            return jdbc.query(
                    "SELECT name, mark, version, margin, note FROM idgen_ledger WHERE starts_with(name, ?)",
                    (row, index) -> new LedgerEntry(
                            row.getString(1), row.getLong(2), row.getLong(3), row.getLong(4), row.getString(5)),
                    prefix);
        }

        @Override
        public boolean write(LedgerEntry row) {
            String upsert = "INSERT INTO idgen_ledger AS old VALUES (?, ?, ?, ?, ?) ON CONFLICT (name) DO UPDATE"
                    + " SET mark = excluded.mark, version = excluded.version, note = excluded.note"
                    + " WHERE old.version = excluded.version - 1";
            return jdbc.update(upsert, row.key(), row.mark(), row.version(), row.margin(), row.note()) == 1;
        }

        @Override
        public long currentTimeMillis() {
            return System.currentTimeMillis();
        }
    }

    @BeforeEach
    void createTheTable() {
        setup.start().close();
    }

    @Test
    void aRollbackTakesNoGrantBack() {
        assertThat(idsRepeatedAfterARollback(OneConnection.class)).isZero();
    }

    @Test
    void theCheckCatchesALedgerInTheCallersTransaction() {
        assertThat(idsRepeatedAfterARollback(OneConnection.class, SharingLedger.class))
                .isPositive();
    }

    @Test
    void transactionsThatFillThePoolGetIds() throws Exception {
        assertThat(failuresOnAFullPool()).isZero();
    }

    @Test
    void theCheckCatchesALedgerOnTheApplicationsPool() throws Exception {
        assertThat(failuresOnAFullPool(SharingLedger.class)).isPositive();
    }

    private long idsRepeatedAfterARollback(Class<?>... beans) {
        // With no fetch in the background, every grant falls inside the transaction.
        Setup tickets = setup.with("idgen.segment.step=1", "idgen.segment.max-step=1");
        Set<Long> issued = new HashSet<>();
        try (App app = tickets.start(beans)) {
            transactions(app).executeWithoutResult(transaction -> {
                issued.addAll(app.take("segment", 1000));
                transaction.setRollbackOnly();
            });
        }
        try (App other = tickets.start()) {
            return other.take("segment", 1000).stream().filter(issued::contains).count();
        }
    }

    private long failuresOnAFullPool(Class<?>... beans) throws Exception {
        try (App app = setup.start(beans)) {
            CountDownLatch poolIsFull = new CountDownLatch(POOL_SIZE);
            Callable<Boolean> fails = () -> transactions(app).execute(transaction -> {
                poolIsFull.countDown();
                Timing.patiently().until(() -> poolIsFull.getCount() == 0);
                try {
                    app.take("segment", MORE_THAN_THE_RESERVE);
                    return false;
                } catch (IdGenerationException e) {
                    return true;
                }
            });
            return Collections.frequency(Timing.atOnce(Collections.nCopies(TRANSACTIONS, fails)), true);
        }
    }

    private static TransactionTemplate transactions(App app) {
        return new TransactionTemplate(new DataSourceTransactionManager(app.bean(DataSource.class)));
    }
}
