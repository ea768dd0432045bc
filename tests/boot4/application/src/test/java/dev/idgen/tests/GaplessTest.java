package dev.idgen.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.IdRefusedException;
import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

/** Gapless numbers under concurrent transactions. */
class GaplessTest {

    private static final int ATTEMPTS = 200;

    private static App.Builder app(Database database) {
        return App.on(database).with("idgen.generators.n.strategy=gapless", "idgen.generators.n.daily.period=never");
    }

    private static long insert(App app, String shop) {
        long number = app.ids("n").scoped(shop).nextId();
        app.bean(JdbcTemplate.class).update("insert into invoice (shop, n) values (?, ?)", shop, number);
        return number;
    }

    @ParameterizedTest
    @EnumSource
    void committedNumbersAreOneToNUnderRollbacksSavepointsAndEachIsolationLevel(Engine engine) throws Exception {
        Database database = engine.newDatabase();
        database.execute("create table invoice (shop varchar(9), n bigint)");
        AtomicInteger committed = new AtomicInteger();
        ExecutorService threads = Executors.newFixedThreadPool(4);

        try (App one = app(database)
                        .with("spring.datasource.hikari.maximum-pool-size=1")
                        .start();
                App other = app(database).start()) {
            List<Callable<Boolean>> work = new ArrayList<>();
            for (int i = 0; i < 160; i++) {
                int step = i;
                work.add(() -> retried(() -> transact(step % 3 == 0 ? one : other, step, committed)));
            }
            for (Future<Boolean> done : threads.invokeAll(work)) {
                assertThat(done.get()).isTrue();
            }
        } finally {
            threads.shutdownNow();
        }

        assertThat(database.queryLong("select count(*) from invoice"))
                .isEqualTo(committed.get())
                .isGreaterThan(100);
        for (int shop = 0; shop < 8; shop++) {
            List<Long> numbers = database.queryLongs("select n from invoice where shop = 's" + shop + "' order by n");
            assertThat(numbers)
                    .isEqualTo(LongStream.rangeClosed(1, numbers.size()).boxed().toList());
        }
    }

    /** Twenty steps in a row share a shop, and each five an isolation level. The first of a shop may roll back. */
    private static void transact(App app, int step, AtomicInteger committed) {
        TransactionTemplate outer = new TransactionTemplate(app.bean(JdbcTransactionManager.class));
        outer.setIsolationLevel(1 << ((step / 5 + step / 20) % 4));
        TransactionTemplate nested = new TransactionTemplate(app.bean(JdbcTransactionManager.class));
        nested.setPropagationBehavior(TransactionDefinition.PROPAGATION_NESTED);
        String shop = "s" + step / 20;
        boolean rollsBack = step % 4 == 0;
        outer.executeWithoutResult(transaction -> {
            insert(app, shop);
            nested.executeWithoutResult(savepoint -> {
                insert(app, shop);
                savepoint.setRollbackOnly();
            });
            insert(app, shop);
            if (rollsBack) {
                transaction.setRollbackOnly();
            }
        });
        committed.addAndGet(rollsBack ? 0 : 2);
    }

    /** A strict isolation level lets only one of two transactions on a counter commit. */
    private static boolean retried(Runnable transaction) {
        for (int attempt = 1; ; attempt++) {
            try {
                transaction.run();
                return true;
            } catch (RuntimeException e) {
                if (attempt == ATTEMPTS || e instanceof IdRefusedException) {
                    throw e;
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aWaitForTheLockIsBoundedAndOtherScopesGoOn(Engine engine) {
        Database database = engine.newDatabase();
        try (App app = app(database).with("idgen.timeout=1s").start()) {
            TransactionTemplate transactions = app.bean(TransactionTemplate.class);
            Function<String, Long> take = shop -> transactions.execute(
                    transaction -> app.ids("n").scoped(shop).nextId());
            assertThat(take.apply("a")).isOne();

            transactions.executeWithoutResult(holder -> {
                assertThat(app.ids("n").scoped("a").nextIds(2)).containsExactly(2, 3);
                assertThat(CompletableFuture.supplyAsync(() -> take.apply("b")).join())
                        .isOne();
                assertThat(CompletableFuture.supplyAsync(() -> take.apply("a")))
                        .failsWithin(Duration.ofSeconds(30))
                        .withThrowableThat()
                        .withMessageContaining("longer than idgen.timeout");
            });

            assertThat(take.apply("a")).isEqualTo(4);
        }
    }

    @Test
    void aConnectionThatNobodyWillCommitIsNoTransaction() {
        Database database = Engine.H2.newDatabase();
        Database elsewhere = Engine.H2.newDatabase();
        try (App app =
                app(database).with("spring.datasource.hikari.auto-commit=false").start()) {
            TransactionTemplate foreign = new TransactionTemplate(new JdbcTransactionManager(
                    new DriverManagerDataSource(elsewhere.url(), elsewhere.username(), elsewhere.password())));
            TransactionTemplate reading = new TransactionTemplate(app.bean(JdbcTransactionManager.class));
            reading.setReadOnly(true);

            for (TransactionTemplate transactions : List.of(foreign, reading)) {
                transactions.executeWithoutResult(transaction -> {
                    app.bean(JdbcTemplate.class).execute("select 1");
                    assertThatThrownBy(() -> app.ids("n").nextId()).hasMessageContaining("outside a transaction");
                });
            }
        }
    }

    @Test
    void tenantsThatShareTheCountersTableCountApartAndGetPastAnImport() {
        Database database = Engine.POSTGRESQL.newDatabase();
        database.execute(
                "create schema a",
                "create schema b",
                "create table invoice (n bigint primary key)",
                "create table a.invoice (n bigint primary key)",
                "create table b.invoice (n bigint primary key)",
                "insert into a.invoice values (3)");
        try (App app =
                app(database).with("idgen.generators.n.columns=invoice.n").start()) {
            Function<String, Long> insert =
                    tenant -> app.bean(TransactionTemplate.class).execute(transaction -> {
                        app.bean(JdbcTemplate.class).execute("set local search_path = " + tenant + ", public");
                        long number = app.ids("n").nextId();
                        app.bean(JdbcTemplate.class).update("insert into invoice values (?)", number);
                        return number;
                    });

            assertThat(Stream.of("b", "a", "b", "a").map(insert)).containsExactly(1L, 4L, 2L, 5L);
            database.execute("insert into a.invoice values (6), (7)");
            assertThatThrownBy(() -> insert.apply("a")).hasMessageContaining("duplicate");
            assertThat(insert.apply("a")).isEqualTo(8);
        }
    }

    @Test
    void aTableThatMayNotBeCreatedIsNamedAtTheStart() {
        Database database = Engine.H2.newDatabase();
        App.on(database).injecting().start().close();

        assertThat(app(database)
                        .with("idgen.ledger.jdbc.initialize-schema=never")
                        .refusal())
                .contains("idgen_gapless", "gapless-schema.sql");
    }
}
