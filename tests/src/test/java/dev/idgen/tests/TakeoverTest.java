package dev.idgen.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import dev.idgen.tests.LegacyEntities.Account;
import dev.idgen.tests.LegacyEntities.Admin;
import dev.idgen.tests.LegacyEntities.Auto;
import dev.idgen.tests.LegacyEntities.Counted;
import dev.idgen.tests.LegacyEntities.Persistable;
import dev.idgen.tests.LegacyEntities.Profile;
import dev.idgen.tests.LegacyEntities.Quoted;
import dev.idgen.tests.LegacyEntities.Sequenced;
import dev.idgen.tests.LegacyEntities.Token;
import java.util.List;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@ExtendWith(OutputCaptureExtension.class)
class TakeoverTest {

    private static final String ALL_AT_ONCE = "idgen.jpa.takeover.mode=all-at-once";
    private static final List<ToLongFunction<App>> SAVES = List.of(
            app -> app.save(new Account()).id,
            app -> app.save(new Admin()).id,
            app -> app.save(new Sequenced()).id,
            app -> app.save(new Counted()).id,
            app -> app.save(new Auto()).id,
            app -> app.save(new Persistable()).getId(),
            app -> app.save(new Quoted()).id);

    private static App.Builder legacy(Database database, String... settings) {
        return App.on(database).entities(LegacyEntities.ALL).with(settings);
    }

    private static List<Long> saveOneOfEach(App app) {
        return SAVES.stream().map(save -> save.applyAsLong(app)).toList();
    }

    @ParameterizedTest
    @EnumSource
    void untouchedEntitiesGetOurIds(Engine engine, CapturedOutput log) {
        Database database = engine.newDatabase();
        legacy(database, "idgen.enabled=false").once(TakeoverTest::saveOneOfEach);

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
        legacy(database, ALL_AT_ONCE, "spring.jpa.hibernate.ddl-auto=create", "idgen.strategy=segment")
                .with("idgen.segment.initial-value=70000")
                .once(TakeoverTest::saveOneOfEach);

        assertThat(legacy(database, "idgen.enabled=false", "spring.jpa.hibernate.ddl-auto=validate")
                        .once(TakeoverTest::saveOneOfEach))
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

    @Test
    void nothingIsTakenOverByDefault() {
        App.Builder app = legacy(Engine.H2.newDatabase(), "idgen.segment.initial-value=70000");

        assertThat(app.once(TakeoverTest::saveOneOfEach)).allMatch(id -> id < 70_000);
    }
}
