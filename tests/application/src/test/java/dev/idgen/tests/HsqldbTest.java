package dev.idgen.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.servers.Database;
import dev.idgen.tests.Entities.Item;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HsqldbTest {

    @Test
    void aTakeoverStartsAboveIdentitiesAndSequencesAndKeepsThemApart() {
        Database database = Database.inHsqldb();
        App.Builder old = App.on(database).entities(LegacyEntities.ALL);
        old.once(LegacyEntities::saveOneOfEach);
        database.execute(
                "alter table account alter column id restart with 70000", "alter sequence numbers restart with 90000");
        App.Builder takenOver =
                App.on(database).entities(LegacyEntities.ALL).with("idgen.jpa.takeover.mode=all-at-once");

        List<Long> ours = takenOver.once(LegacyEntities::saveOneOfEach);
        assertThat(ours.get(0)).isBetween(70_000L, 1_000_000L);
        assertThat(ours.get(2)).isBetween(90_000L, 1_000_000L);

        assertThat(old.once(LegacyEntities::saveOneOfEach)).allMatch(id -> id > 1L << 50);
        assertThat(takenOver.once(LegacyEntities::saveOneOfEach)).allMatch(id -> id < 1_000_000);
    }

    @Test
    void anIdentityThatIsGeneratedAlwaysIsRefusedWithStatementsThatWork() {
        Database database = Database.inHsqldb();
        database.execute(
                "create table item (id bigint generated always as identity (start with 50) primary key)",
                "insert into item values (default)");
        App.Builder app = App.on(database).entities(Item.class).with("spring.jpa.hibernate.ddl-auto=none");

        database.execute(app.refusal().replaceFirst("(?s).*Run: ", "").split(";", -1));
        database.execute("insert into item values (default)");

        assertThat(app.<Long>once(running -> running.save(new Item()).id)).isEqualTo(52);
    }

    /** The copy of the open database's files is what a crash would leave. */
    @Test
    void aGrantIsInTheFileBeforeItsIdsAreIssued(@TempDir Path live, @TempDir Path crashed) throws IOException {
        Database database = new Database(
                "jdbc:hsqldb:file:" + live.resolve("db") + ";hsqldb.write_delay_millis=10000", "SA", "secret");
        long last;
        try (App app = App.on(database).start()) {
            last = app.ids().nextIds(50_000)[49_999];
            for (String file : List.of("db.properties", "db.script", "db.log")) {
                Files.copy(live.resolve(file), crashed.resolve(file));
            }
        }
        database.execute("shutdown");

        Database recovered = new Database("jdbc:hsqldb:file:" + crashed.resolve("db"), "SA", "secret");
        assertThat(App.on(recovered).<Long>once(app -> app.ids().nextId())).isGreaterThan(last);

        recovered.execute("create user clerk password 'secret'", "grant all on idgen_ledger to clerk");
        assertThat(App.on(new Database(recovered.url(), "CLERK", "secret"))
                        .with("idgen.generators.order.strategy=segment")
                        .refusal())
                .contains("a crash could set back");
        recovered.execute("shutdown");
    }
}
