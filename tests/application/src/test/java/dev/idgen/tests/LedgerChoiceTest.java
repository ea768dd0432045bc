package dev.idgen.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.IdGenerator;
import dev.idgen.autoconfigure.IdgenDataSource;
import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import dev.idgen.servers.FaultProxy;
import dev.idgen.tests.Entities.Item;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;

@ExtendWith(OutputCaptureExtension.class)
class LedgerChoiceTest {

    private static final String MARK = "select mark from idgen_ledger where name = 'segment:default'";

    private static DataSource plain(Database database) {
        return new DriverManagerDataSource(database.url(), database.username(), database.password());
    }

    static String[] ledgerIn(Database database) {
        return new String[] {
            "idgen.ledger.jdbc.url=" + database.url(),
            "idgen.ledger.jdbc.username=" + database.username(),
            "idgen.ledger.jdbc.password=" + database.password()
        };
    }

    @Test
    void itFollowsTheApplicationsSchemaAndSaysWhereItIs(CapturedOutput log) {
        Database database = Engine.POSTGRESQL.newDatabase();
        database.execute("create schema shop");

        App.on(database)
                .injecting()
                .with("spring.datasource.hikari.schema=shop", "idgen.ledger.jdbc.table=ids")
                .with("spring.datasource.url=" + database.url() + "?password=" + database.password())
                .start()
                .close();

        assertThat(database.queryLong("select count(*) from shop.ids")).isPositive();
        assertThat(log.getOut())
                .contains("Ids are reserved in table ids in " + database.url())
                .doesNotContain("password=");
    }

    @Test
    void itIsDerivedFromAnotherKindOfPool() {
        Database database = Engine.H2.newDatabase();

        App.on(database)
                .injecting()
                .with("spring.datasource.type=org.apache.commons.dbcp2.BasicDataSource")
                .start()
                .close();

        assertThat(database.queryLong(MARK)).isPositive();
    }

    @Test
    void aRouterNeedsANamedLedgerAndAllItsTargetsAreRead() {
        Database east = Engine.H2.newDatabase();
        Database west = Engine.H2.newDatabase();
        Database ledger = Engine.H2.newDatabase();
        west.execute("create table item (id bigint primary key)", "insert into item values (9000)");
        AbstractRoutingDataSource router = new AbstractRoutingDataSource() {
            @Override
            protected Object determineCurrentLookupKey() {
                return "east";
            }
        };
        router.setTargetDataSources(Map.of("east", plain(east), "west", plain(west)));
        router.afterPropertiesSet();
        App.Builder app = App.on(east)
                .entities(Item.class)
                .bean(DataSource.class, () -> new LazyConnectionDataSourceProxy(router));

        assertThat(app.refusal()).contains("routes", "idgen.ledger.jdbc.url", "@IdgenDataSource");
        assertThat(app.with(ledgerIn(ledger)).<Long>once(running -> running.save(new Item()).id))
                .isEqualTo(9001);
        assertThat(ledger.queryLong(MARK)).isGreaterThan(9000);
    }

    static final class TenantRoutingDataSource extends DriverManagerDataSource {}

    @Test
    void targetsThatCannotBeListedNeedAStatedFloor() {
        Database database = Engine.H2.newDatabase();
        TenantRoutingDataSource router = new TenantRoutingDataSource();
        router.setUrl(database.url());
        router.setUsername(database.username());
        router.setPassword(database.password());
        App.Builder app = App.on(database)
                .entities(Item.class)
                .bean(DataSource.class, () -> router)
                .with(ledgerIn(database));

        assertThat(app.refusal()).contains("idgen.tables.largest-id");
        assertThat(app.with("idgen.tables.largest-id=700").<Long>once(running -> running.save(new Item()).id))
                .isEqualTo(701);
    }

    static class QualifiedLedger {
        @Bean(defaultCandidate = false)
        @IdgenDataSource
        DataSource ledgerDataSource(Database ledger) {
            return plain(ledger);
        }
    }

    @Test
    void aQualifiedDataSourceHoldsTheLedger() {
        Database ledger = Engine.H2.newDatabase();

        App.on(Engine.H2.newDatabase())
                .bean(Database.class, () -> ledger)
                .configuration(QualifiedLedger.class)
                .injecting()
                .start()
                .close();

        assertThat(ledger.queryLong(MARK)).isPositive();
    }

    @Test
    void twoDataSourcesOrNoneAreNotGuessedAt() {
        App.Builder app = App.withoutDatabase().injecting();
        assertThat(app.refusal()).contains("no ledger", "idgen.ledger.jdbc.url");

        for (String name : new String[] {"a", "b"}) {
            app.setUp(context -> context.registerBean(name, DataSource.class, () -> plain(Engine.H2.newDatabase())));
        }
        assertThat(app.refusal()).contains("several DataSources");
    }

    @Test
    void aLedgerThatCannotBeReachedStopsTheStartUp() {
        Database database = Engine.POSTGRESQL.newDatabase();
        try (FaultProxy proxy = FaultProxy.to(database)) {
            proxy.refuse();

            assertThat(App.withoutDatabase()
                            .injecting()
                            .with(ledgerIn(database.through(proxy)))
                            .refusal())
                    .contains("Reaching the ledger failed", "idgen.ledger.*");
        }
    }

    @ParameterizedTest
    @CsvSource({"POSTGRESQL, postgresql", "MYSQL, mysql", "MARIADB, mysql", "H2, h2"})
    void theShippedSchemaServesThoseWhoMayNotCreateTables(Engine engine, String dialect) {
        String script = "classpath:dev/idgen/ledger/jdbc/schema-" + dialect + ".sql";
        App.Builder app = App.on(engine.newDatabase()).injecting().with("idgen.ledger.jdbc.initialize-schema=never");

        assertThat(app.refusal()).contains(script);
        app.with("spring.sql.init.mode=always", "spring.sql.init.schema-locations=" + script);
        assertThat(app.<Long>once(running -> running.ids().nextId())).isEqualTo(1);
    }

    record EarlyUser(long id) {}

    static class UsesIdsEarly {
        @Bean
        EarlyUser earlyUser(IdGenerator ids) {
            return new EarlyUser(ids.nextId());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"flyway", "liquibase"})
    void theTableIsCreatedAfterMigrations(String tool) {
        Database database = Engine.H2.newDatabase();

        App.on(database)
                .configuration(UsesIdsEarly.class)
                .with("spring." + tool + ".enabled=true", "spring.flyway.locations=classpath:migrations")
                .with("spring.liquibase.change-log=classpath:migrations/V1__count_ledgers.sql")
                .start()
                .close();

        assertThat(database.queryLong("select found from ledgers_before_migrating"))
                .isZero();
        assertThat(database.queryLong(MARK)).isPositive();
    }
}
