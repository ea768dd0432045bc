package dev.idgen.tests;

import static dev.idgen.tests.LegacyEntities.saveOneOfEach;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import dev.idgen.tests.LegacyEntities.Account;
import dev.idgen.tests.LegacyEntities.Auto;
import dev.idgen.tests.LegacyEntities.Counted;
import dev.idgen.tests.LegacyEntities.Profile;
import dev.idgen.tests.LegacyEntities.Token;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import java.util.ArrayList;
import java.util.List;
import org.hibernate.envers.Audited;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@ExtendWith(OutputCaptureExtension.class)
class TakeoverTest {

    private static final String ALL_AT_ONCE = "idgen.jpa.takeover.mode=all-at-once";

    private static App.Builder legacy(Database database, String... settings) {
        return App.on(database).entities(LegacyEntities.ALL).with(settings);
    }

    @ParameterizedTest
    @EnumSource
    void untouchedEntitiesGetOurIds(Engine engine, CapturedOutput log) {
        Database database = engine.newDatabase();
        legacy(database, "idgen.enabled=false").once(LegacyEntities::saveOneOfEach);

        try (App app = legacy(database, ALL_AT_ONCE, "idgen.segment.initial-value=70000")
                .with("spring.jpa.hibernate.ddl-auto=validate")
                .start()) {
            assertThat(saveOneOfEach(app)).allMatch(id -> id >= 70_000).doesNotHaveDuplicates();

            Profile profile = new Profile();
            profile.account = new Account();
            assertThat(app.save(profile).id).isEqualTo(profile.account.id).isGreaterThan(70_000);
            assertThat(app.save(new Token()).id.version()).isEqualTo(4);
        }
        assertThat(log.getOut()).containsPattern("Account.id +IDENTITY +default +\\d");
    }

    /** A deleted row's id may live on elsewhere, and only the old counter remembers it. */
    @ParameterizedTest
    @EnumSource
    void idsStartAboveTheOldCountersEvenIfTheirRowsAreGone(Engine engine) {
        Database database = engine.newDatabase();
        List<Long> old = legacy(database, "idgen.enabled=false").once(app -> {
            saveOneOfEach(app);
            return saveOneOfEach(app);
        });
        for (String table : List.of("admin", "account", "sequenced", "counted", "auto", "persistable")) {
            database.execute("delete from " + table);
        }

        legacy(database, ALL_AT_ONCE).start().close();

        String floor = "select mark from idgen_ledger where name = 'column:%s.id'";
        assertThat(database.queryLong(floor.formatted("account"))).isEqualTo(old.get(1));
        assertThat(database.queryLong(floor.formatted("sequenced"))).isBetween(old.get(2), old.get(2) + 100_000);
        assertThat(database.queryLong(floor.formatted("counted"))).isBetween(old.get(3), old.get(3) + 1000);
        assertThat(database.queryLong(floor.formatted("auto"))).isGreaterThanOrEqualTo(old.get(4));
    }

    @ParameterizedTest
    @EnumSource
    void aGeneratedSchemaStillSuitsTheOldGenerators(Engine engine) {
        Database database = engine.newDatabase();
        legacy(database, ALL_AT_ONCE, "spring.jpa.hibernate.ddl-auto=create")
                .with("idgen.segment.initial-value=70000")
                .once(LegacyEntities::saveOneOfEach);

        assertThat(legacy(database, "idgen.enabled=false", "spring.jpa.hibernate.ddl-auto=validate")
                        .once(LegacyEntities::saveOneOfEach))
                .allMatch(id -> id > 0);
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "H2"})
    void aColumnThatIsGeneratedAlwaysIsRefusedWithItsFix(Engine engine) {
        Database database = engine.newDatabase();
        database.execute("create table account (id bigint generated always as identity primary key)");
        App.Builder app = App.on(database).entities(Account.class).with(ALL_AT_ONCE);

        String refusal = app.refusal();
        database.execute(refusal.substring(refusal.indexOf("ALTER TABLE")));

        assertThat(app.<Long>once(running -> running.save(new Account()).id)).isEqualTo(1);
    }

    @ParameterizedTest
    @EnumSource
    void everySchemaModeWorksInASchemaOfItsOwn(Engine engine) {
        Database database = engine.newDatabase();
        String name = "shop" + System.nanoTime();
        database.execute("create schema " + name);
        String kind = engine == Engine.MYSQL || engine == Engine.MARIADB ? "catalog" : "schema";
        String schema = "spring.jpa.properties.hibernate.default_" + kind + "=" + name;
        legacy(database, schema, "idgen.enabled=false").once(LegacyEntities::saveOneOfEach);
        List<Long> ids = new ArrayList<>();

        // Hibernate itself cannot validate a MariaDB sequence in another database.
        String validate = engine == Engine.MARIADB ? "none" : "validate";
        for (String mode : List.of("none", validate, "update", "create", "create-drop")) {
            ids.addAll(legacy(database, schema, ALL_AT_ONCE, "spring.jpa.hibernate.ddl-auto=" + mode)
                    .once(LegacyEntities::saveOneOfEach));
        }

        assertThat(ids).doesNotHaveDuplicates().allMatch(id -> id > 4000);
    }

    @Test
    void yamlChoosesTheEntitiesAndTheirGenerators(CapturedOutput log) {
        App.Builder builder = legacy(Engine.H2.newDatabase(), ALL_AT_ONCE, "idgen.segment.initial-value=70000")
                .with("idgen.jpa.takeover.include=dev.idgen.tests", "idgen.jpa.takeover.exclude=account")
                .with("idgen.jpa.takeover.generators.Auto=flake", "idgen.generators.flake.strategy=snowflake");

        try (App app = builder.start()) {
            assertThat(app.save(new Account()).id).isEqualTo(1);
            assertThat(app.save(new Counted()).id).isBetween(70_000L, 100_000L);
            assertThat(app.save(new Auto()).id).isGreaterThan(1L << 53);
        }
        assertThat(log.getOut()).containsPattern("Account +IDENTITY +- +is excluded");
        assertThat(builder.with("idgen.jpa.takeover.exclude=Acount").refusal()).contains("[Acount]");
    }

    @Test
    void aDryRunChangesNothingAndNamesEveryProblem(CapturedOutput log) {
        Database database = Engine.POSTGRESQL.newDatabase();
        database.execute(
                "create table account (id bigint generated always as identity primary key)",
                "create table counted (id int primary key)",
                "create table auto (id bigint primary key)",
                "insert into auto values (5000)",
                "create sequence auto_seq increment 50");

        try (App app = App.on(database)
                .entities(Account.class, Counted.class, Auto.class)
                .with("idgen.jpa.takeover.mode=dry-run", "idgen.strategy=snowflake")
                .with("spring.jpa.hibernate.ddl-auto=none")
                .start()) {
            assertThat(app.save(new Account()).id).isEqualTo(1);
            assertThat(app.save(new Auto()).id).isEqualTo(1);
        }

        assertThat(log.getOut())
                .containsPattern("Account.id +IDENTITY +default +REFUSED")
                .containsPattern("Counted.id +TABLE +default +REFUSED")
                .contains("Account.id is in a column that is GENERATED ALWAYS", "counted.id holds ids up to 2147483647")
                .containsPattern("Auto.id +SEQUENCE +default +5000")
                .contains("id > last");
        assertThat(database.queryLong("select count(*) from pg_tables where tablename like 'idgen%'"))
                .isZero();
    }

    @Entity(name = "Contract")
    @Audited
    static class Contract {
        @Id
        @GeneratedValue(strategy = GenerationType.IDENTITY)
        Long id;
    }

    @Test
    void enversKeepsItsRisingRevisionNumbers() {
        Database database = Engine.H2.newDatabase();
        App.Builder app =
                App.on(database).entities(Contract.class).with(ALL_AT_ONCE, "idgen.segment.initial-value=70000");

        assertThat(app.<Long>once(running -> running.save(new Contract()).id)).isEqualTo(70_000);
        assertThat(database.queryLongs("select rev from contract_aud where id = 70000"))
                .containsExactly(1L);
    }

    @Test
    void aTakeoverWithoutParkingCannotBeDroppedByAccident() {
        Database database = Engine.H2.newDatabase();
        App.Builder app = App.on(database)
                .entities(Account.class)
                .injecting()
                .with(ALL_AT_ONCE, "idgen.tables.park-counters=false");
        app.once(running -> running.save(new Account()));

        assertThat(app.with("idgen.jpa.takeover.exclude=Account").refusal())
                .contains("account.id", "idgen.jpa.takeover");
        app.with("idgen.jpa.takeover.mode=none");
        assertThat(app.refusal()).contains("confirm-change: \"segment:default to database\"");

        database.execute("alter table account alter column id restart with 90000");
        app.with("idgen.tables.confirm-change=segment:default to database")
                .start()
                .close();
        assertThat(app.with("idgen.tables.confirm-change=").<Long>once(running -> running.save(new Account()).id))
                .isEqualTo(90_000);
        assertThat(App.on(database)
                        .entities(Account.class)
                        .with(ALL_AT_ONCE)
                        .<Long>once(running -> running.save(new Account()).id))
                .isEqualTo(90_001);
    }

    @Test
    void nothingIsTakenOverByDefault() {
        App.Builder app = legacy(Engine.H2.newDatabase(), "idgen.segment.initial-value=70000");

        assertThat(app.once(LegacyEntities::saveOneOfEach)).allMatch(id -> id < 70_000);
    }
}
