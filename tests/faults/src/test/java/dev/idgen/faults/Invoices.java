package dev.idgen.faults;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.servers.Database;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** The gapless part of a fault run. Its record is the table, since only what committed counts. */
final class Invoices {

    private static final String GENERATOR = "idgen.generators.invoice";
    private static final int SHOPS = 2;

    private Invoices() {}

    /**
     * The application's own pool gets a direct way to the database, since its statements have no timeout, and would wait
     * for ever on a network that has dropped them.
     *
     * @param ledger the same database, through the network that fails
     */
    static Setup declaredIn(Setup setup, Database database, Database ledger) {
        database.execute("CREATE TABLE invoice (shop INT, n BIGINT)");
        return setup.with(
                GENERATOR + ".strategy=gapless",
                GENERATOR + ".daily.period=never",
                "idgen.ledger.jdbc.url=" + ledger.url(),
                "idgen.ledger.jdbc.username=" + ledger.username(),
                "idgen.ledger.jdbc.password=" + ledger.password());
    }

    static boolean areDeclaredIn(Setup setup) {
        return setup.properties().contains(GENERATOR + ".strategy=gapless");
    }

    /** Spends half of its time between taking a number and ending the transaction, so that kills and pauses land there. */
    static void writeForEver(App app) {
        DataSource source = app.bean(DataSource.class);
        TransactionTemplate transactions = new TransactionTemplate(new JdbcTransactionManager(source));
        while (true) {
            int shop = ThreadLocalRandom.current().nextInt(SHOPS);
            try {
                transactions.executeWithoutResult(transaction -> {
                    long number = app.generator("invoice").scoped(shop).nextId();
                    pause();
                    new JdbcTemplate(source).update("INSERT INTO invoice (shop, n) VALUES (?, ?)", shop, number);
                    if (ThreadLocalRandom.current().nextInt(4) == 0) {
                        transaction.setRollbackOnly();
                    }
                });
            } catch (RuntimeException duringAFault) {
                System.out.println("An invoice failed: " + duringAFault);
            }
            pause();
        }
    }

    private static void pause() {
        LockSupport.parkNanos(MILLISECONDS.toNanos(20));
    }

    static void check(Database database) {
        long before = database.queryLong("SELECT COUNT(*) FROM invoice");
        Timing.patiently().until(() -> database.queryLong("SELECT COUNT(*) FROM invoice") > before + 20);
        for (int shop = 0; shop < SHOPS; shop++) {
            List<Long> numbers = database.queryLongs("SELECT n FROM invoice WHERE shop = " + shop + " ORDER BY n");
            assertThat(numbers)
                    .isNotEmpty()
                    .isEqualTo(LongStream.rangeClosed(1, numbers.size()).boxed().toList());
            System.out.println("Shop " + shop + " has the gapless numbers 1 to " + numbers.size());
        }
    }
}
