package dev.idgen.tests;

import static dev.idgen.tests.Entities.ORDER_NUMBERS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import dev.idgen.tests.Entities.Item;
import dev.idgen.tests.LegacyEntities.Account;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** An application that uses no generator, or only reads, is left alone. */
class NoHarmTest {

    private static final String IDGEN_TABLES =
            "select count(*) from information_schema.tables where lower(table_name) like 'idgen%'";

    @Test
    void withoutADatabaseOrWithOneThatIsDownItStarts() {
        assertThat(App.withoutDatabase().<Boolean>once(app -> app.context().isRunning()))
                .isTrue();
        assertThat(App.on(new Database("jdbc:postgresql://127.0.0.1:1/down", "nobody", ""))
                        .with("spring.sql.init.mode=never")
                        .<Boolean>once(app -> app.context().isRunning()))
                .isTrue();
    }

    @Test
    void itOpensNoConnectionAndStartsNoThread() {
        Database database = Engine.H2.newDatabase();

        assertThat(connectionsOf(database, "idgen.enabled=true"))
                .isEqualTo(connectionsOf(database, "idgen.enabled=false"));
        assertThat(database.queryLong(IDGEN_TABLES)).isZero();
    }

    private static int connectionsOf(Database database, String setting) {
        AtomicInteger opened = new AtomicInteger();
        DataSource counting = new DriverManagerDataSource(database.url(), database.username(), database.password()) {
            @Override
            public Connection getConnection() throws SQLException {
                opened.incrementAndGet();
                return super.getConnection();
            }
        };
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        try (App app = App.on(database)
                .bean(DataSource.class, () -> counting)
                .entities(Account.class)
                .with(setting)
                .start()) {
            app.save(new Account());
            assertThat(Thread.getAllStackTraces().keySet())
                    .noneMatch(thread ->
                            !before.contains(thread) && thread.getName().startsWith("idgen"));
        }
        return opened.get();
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MARIADB"})
    void aReportingInstanceIsToldOfReadOnlyAndThenIssuesNothing(Engine engine) {
        Database database = engine.newDatabase();
        App.Builder writer =
                App.on(database).entities(Item.class, Account.class).with("idgen.jpa.takeover.mode=all-at-once");
        long id = writer.once(app -> app.save(new Item()).id);
        App.Builder reader = writer.with(
                        database.asNewUser("SELECT", engine == Engine.POSTGRESQL ? "ALL TABLES IN SCHEMA public" : "*")
                                .springProperties())
                .with("spring.jpa.hibernate.ddl-auto=none");
        assertThat(reader.refusal()).contains("idgen.read-only");
        long versions = database.queryLong("select sum(version) from idgen_ledger");

        try (App app = reader.with("idgen.read-only=true").with(ORDER_NUMBERS).start()) {
            assertThat(app.<Item>inTransaction(entities -> entities.find(Item.class, id)))
                    .isNotNull();
            assertThat(app.ids("orderNo").format().format(7)).isEqualTo("ORD7");
            assertThatThrownBy(() -> app.ids().nextId()).hasMessageContaining("idgen.read-only");
            assertThatThrownBy(() -> app.save(new Item())).hasStackTraceContaining("idgen.read-only");
            assertThatThrownBy(() -> app.save(new Account())).hasStackTraceContaining("idgen.read-only");
        }
        assertThat(database.queryLong("select sum(version) from idgen_ledger")).isEqualTo(versions);
    }

    @Test
    void aReadOnlyInstanceNeedsNoLedger() {
        try (App app = App.withoutDatabase()
                .with("idgen.read-only=true", "idgen.strategy=redis-daily", "idgen.daily.zone=UTC")
                .start()) {
            assertThatThrownBy(() -> app.ids().nextIds(2)).hasMessageContaining("idgen.read-only");
        }
    }
}
