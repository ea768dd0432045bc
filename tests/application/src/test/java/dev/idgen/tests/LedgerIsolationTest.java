package dev.idgen.tests;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import dev.idgen.servers.FaultProxy;
import dev.idgen.tests.Entities.Item;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Reserving neither depends on the application's pool and transactions, nor disturbs them. */
class LedgerIsolationTest {

    private static final String[] TICKETS = {"idgen.segment.step=1", "idgen.segment.max-step=1"};

    @ParameterizedTest
    @EnumSource
    void aPoolOfTwoServesSixteenTransactionsOnAColdGenerator(Engine engine) {
        App.Builder app = App.on(engine.newDatabase())
                .entities(Item.class)
                .with(TICKETS)
                .with("spring.datasource.hikari.maximum-pool-size=2");

        assertThat(app.<List<Long>>once(running -> Threads.together(16, i -> running.save(new Item()).id)))
                .hasSize(16)
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @EnumSource
    void aRollbackOrAReadOnlyTransactionGrantsNothingTwice(Engine engine) {
        App.Builder instance =
                App.on(engine.newDatabase()).with(TICKETS).with("spring.datasource.hikari.auto-commit=false");
        List<Long> ids = new ArrayList<>();

        for (boolean readOnly : List.of(false, true, false)) {
            try (App app = instance.start()) {
                TransactionTemplate transactions = new TransactionTemplate(app.bean(PlatformTransactionManager.class));
                transactions.setReadOnly(readOnly);
                transactions.executeWithoutResult(transaction -> {
                    ids.add(app.ids().nextId());
                    transaction.setRollbackOnly();
                });
            }
        }

        assertThat(ids).containsExactly(1L, 2L, 3L);
    }

    @ParameterizedTest
    @EnumSource
    void instancesWithOtherStepsAndIsolationLevelsGetDisjointRanges(Engine engine) {
        Database database = engine.newDatabase();
        List<String> levels = List.of("READ_COMMITTED", "REPEATABLE_READ", "SERIALIZABLE");
        List<App> apps = new ArrayList<>();
        for (int i = 0, step = 10; i < 3; i++, step *= 10) {
            apps.add(App.on(database)
                    .with("idgen.segment.step=" + step, "idgen.segment.max-step=" + step)
                    .with("spring.datasource.hikari.transaction-isolation=TRANSACTION_" + levels.get(i))
                    .start());
        }
        try {
            List<long[]> ids = Threads.together(
                    3,
                    i -> LongStream.generate(apps.get(i).ids()::nextId)
                            .limit(3000)
                            .toArray());

            assertThat(ids.stream().flatMapToLong(Arrays::stream).distinct().count())
                    .isEqualTo(9000);
        } finally {
            apps.forEach(App::close);
        }
    }

    @ParameterizedTest
    @EnumSource
    void eightInstancesStartAtOnceOnAnEmptyDatabase(Engine engine) {
        Database database = engine.newDatabase();

        List<Long> ids = Threads.together(
                8,
                i -> App.on(database)
                        .besideOthers()
                        .with("idgen.allow-undeclared=true", "idgen.timeout=20s")
                        .once(app -> app.ids("fresh").nextId()));

        assertThat(ids).doesNotHaveDuplicates();
        assertThat(database.queryLong("select count(*) from idgen_ledger where name = 'segment:fresh'"))
                .isEqualTo(1);
    }

    @Test
    void fiveHundredCallersOutwaitASlowDatabaseWithASmallStep() {
        Database database = Engine.POSTGRESQL.newDatabase();
        try (FaultProxy proxy = FaultProxy.to(database);
                App app = App.on(database.through(proxy))
                        .with("idgen.segment.step=10", "idgen.segment.max-step=10")
                        .start()) {
            proxy.latency(50);

            assertThat(Threads.together(500, i -> app.ids().nextId())).doesNotHaveDuplicates();
        }
    }

    @Test
    void theLedgersTimeoutsDoNotReachTheApplication() {
        try (App app =
                App.on(Engine.POSTGRESQL.newDatabase()).entities(Item.class).start()) {
            assertThat(app.bean(HikariDataSource.class).getDataSourceProperties())
                    .isEmpty();
            assertThat(DriverManager.getLoginTimeout()).isEqualTo(30);
        }
    }

    @Test
    void grantsAreCommittedSynchronouslyOnPostgresql() {
        Database database = Engine.POSTGRESQL.newDatabase();
        App.on(database).injecting().start().close();
        database.execute(
                "alter table idgen_ledger add constraint durable check (current_setting('synchronous_commit') <> 'off')"
                        + " not valid");

        App.Builder app =
                App.on(database).with("spring.datasource.hikari.connection-init-sql=set synchronous_commit = off");

        assertThat(app.<Long>once(running -> running.ids().nextId())).isGreaterThan(1);
    }
}
