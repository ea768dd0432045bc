package dev.idgen.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import dev.idgen.tests.Entities.Item;
import dev.idgen.tests.Entities.Tag;
import dev.idgen.tests.LegacyEntities.Account;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

/** One start names all the problems, and none that could not repeat an id. */
@ExtendWith(OutputCaptureExtension.class)
class AllProblemsTest {

    private static final String ALL_AT_ONCE = "idgen.jpa.takeover.mode=all-at-once";

    @Test
    void allWrongSettingsAreNamed() {
        assertThat(App.withoutDatabase()
                        .with("idgen.segmnt.step=1", "idgen.timeout=1ms", "idgen.generators.a.strategy=segment-daily")
                        .with("idgen.generators.b.segment.step=0", "idgen.generators.b.format.padding=99")
                        .refusal())
                .contains(
                        "5 problems", "segmnt", "idgen.timeout", "a.daily.zone", "b.segment.step", "b.format.padding");
    }

    @Test
    void aDryRunAndTheRealRunNameTheSameProblems(CapturedOutput log) {
        Database database = Engine.POSTGRESQL.newDatabase();
        database.execute(
                "create table account (id bigint generated always as identity primary key)",
                "create table item (id bigint generated always as identity primary key)",
                "create table tag (id int primary key)",
                "insert into tag values (2147483647)",
                "revoke create on schema public from public");
        App.Builder app = App.on(database.asNewUser("SELECT, INSERT", "ALL TABLES IN SCHEMA public"))
                .entities(Account.class, Item.class, Tag.class)
                .with("spring.jpa.hibernate.ddl-auto=none");
        String[] problems = {
            "The ledger table idgen_ledger is missing",
            "Account.id is in a column that is GENERATED ALWAYS",
            "Item.id is in a column that is GENERATED ALWAYS",
            "would repeat the ids of Account.id",
            "Tag.id has ids up to 2147483647"
        };

        assertThat(app.with(ALL_AT_ONCE).refusal()).contains(problems);
        int before = log.getOut().length();
        app.with("idgen.jpa.takeover.mode=dry-run").start().close();
        assertThat(log.getOut().substring(before)).contains(problems);
    }

    @ParameterizedTest
    @EnumSource
    void aDryRunSeesTheLedgerAndItsRightsWithoutTouchingIt(Engine engine, CapturedOutput log) {
        Database database = engine.newDatabase();
        App.Builder app = App.on(database).entities(Account.class).with("idgen.jpa.takeover.mode=dry-run");
        app.start().close();
        assertThat(log.getOut()).doesNotContain("REFUSED").contains("all-at-once would run");
        assertThatThrownBy(() -> database.queryLong("select count(*) from idgen_ledger"))
                .isInstanceOf(IllegalStateException.class);

        app.with(database.asNewUser("SELECT", "account").springProperties()).with("spring.jpa.hibernate.ddl-auto=none");
        if (engine == Engine.POSTGRESQL) {
            database.execute("revoke create on schema public from public");
        }
        if (engine == Engine.H2) {
            app.with("spring.datasource.url=" + database.url().replaceFirst(";.*", ""));
        }
        app.start().close();
        assertThat(log.getOut()).contains("the application may not create it", "and may not.");

        app.with(database.springProperties()).with(ALL_AT_ONCE).once(running -> running.save(new Account()));
        long versions = database.queryLong("select sum(version) from idgen_ledger");
        app.with("idgen.jpa.takeover.mode=dry-run", "idgen.strategy=snowflake")
                .start()
                .close();
        assertThat(log.getOut()).contains("has had its ids from segment:default");
        assertThat(database.queryLong("select sum(version) from idgen_ledger")).isEqualTo(versions);
    }

    @Test
    void tablesThatAreMadeAnewMayChangeTheirGenerator() {
        App.Builder app = App.on(Engine.H2.newDatabase())
                .entities(Account.class)
                .with(ALL_AT_ONCE, "spring.jpa.hibernate.ddl-auto=create-drop", "idgen.daily.zone=UTC");
        app.with("idgen.generators.other.strategy=segment");

        for (String change : List.of(
                "idgen.strategy=snowflake",
                "idgen.strategy=segment",
                "idgen.strategy=segment-daily",
                "idgen.daily.digits=6",
                "idgen.strategy=segment",
                "idgen.jpa.takeover.generators.Account=other")) {
            assertThat(app.with(change).<Long>once(running -> running.save(new Account()).id))
                    .as(change)
                    .isPositive();
        }
    }

    @Test
    void anEmptyTableThatLastsMayNotChangeToAGeneratorThatCountsTheSameIds() {
        App.Builder app =
                App.on(Engine.H2.newDatabase()).entities(Account.class).with(ALL_AT_ONCE);
        app.start().close();

        assertThat(app.with("idgen.generators.other.strategy=segment", "idgen.jpa.takeover.generators.Account=other")
                        .refusal())
                .contains("segment:default to segment:other");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ours", "theirs", "third"})
    void aNamesakeInAnotherDatabaseKeepsItsOwnCounter(String ledgerIn) {
        Database ours = Engine.H2.newDatabase();
        Database theirs = Engine.H2.newDatabase();
        Database ledger = Map.of("ours", ours, "theirs", theirs).getOrDefault(ledgerIn, Engine.H2.newDatabase());
        String[] shared = {
            "idgen.ledger.jdbc.url=" + ledger.url(),
            "idgen.ledger.jdbc.username=" + ledger.username(),
            "idgen.ledger.jdbc.password=" + ledger.password(),
            "idgen.tables.park-counters=false"
        };
        App.Builder takenOver =
                App.on(ours).entities(Account.class, Item.class).with(shared).with(ALL_AT_ONCE);
        takenOver.once(app -> app.save(new Account()));

        App.Builder namesake = App.on(theirs).entities(Account.class, Tag.class).with(shared);
        assertThat(namesake.<Long>once(app -> app.save(new Account()).id)).isEqualTo(1);
        assertThat(namesake.<Long>once(app -> app.save(new Account()).id)).isEqualTo(2);
        assertThat(takenOver.with("idgen.jpa.takeover.mode=none").refusal())
                .contains("account.id has had its ids from");
    }
}
