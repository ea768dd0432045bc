package dev.idgen.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.DistributedId;
import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Inheritance;
import jakarta.persistence.InheritanceType;
import jakarta.persistence.ManyToOne;
import java.io.Serializable;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Rows that a statement inserts, with no entity. PostgreSQL has its own way to insert into several tables. */
class HqlInsertsTest {

    @Entity(name = "Note")
    static class Note {
        @Id
        @DistributedId
        Long id;

        @DistributedId
        String number;

        String text;

        @ManyToOne
        OldNote source;
    }

    @Entity(name = "OldNote")
    static class OldNote {
        @Id
        @GeneratedValue(strategy = GenerationType.IDENTITY)
        Long id;

        String text;
    }

    @Entity(name = "Paper")
    @Inheritance(strategy = InheritanceType.JOINED)
    static class Paper {
        @Id
        @GeneratedValue
        Long id;

        String text;
    }

    @Entity(name = "Deed")
    static class Deed extends Paper {
        @DistributedId
        Long serial;
    }

    record LineKey(long sheet, Long line) implements Serializable {}

    @Entity(name = "Line")
    @IdClass(LineKey.class)
    static class Line {
        @Id
        long sheet;

        @Id
        @DistributedId
        Long line;
    }

    @Entity(name = "Routed")
    static class Routed {
        @Id
        @DistributedId(value = "sharded", shardBy = "userId")
        Long id;

        long userId;
    }

    private static int run(App app, String hql, Object... arguments) {
        return app.inTransaction(entities -> {
            var query = entities.createQuery(hql);
            for (int i = 0; i < arguments.length; i++) {
                query.setParameter(i + 1, arguments[i]);
            }
            return query.executeUpdate();
        });
    }

    @ParameterizedTest
    @EnumSource(names = {"H2", "POSTGRESQL"})
    void eachRowGetsItsOwnValues(Engine engine) {
        Database database = engine.newDatabase();
        try (App app = App.on(database)
                .entities(Note.class, OldNote.class, Paper.class, Deed.class, Line.class, Routed.class)
                .with("idgen.jpa.takeover.mode=all-at-once", "idgen.segment.initial-value=70000")
                .with("idgen.generators.sharded.segment.shards=10")
                .start()) {
            for (String entity : List.of("OldNote", "Note", "Deed")) {
                String insert = "insert into " + entity + " (text) ";
                // Twice, since Hibernate caches what it has made of a statement.
                for (String text : List.of("a", "b")) {
                    assertThat(run(app, insert + "values ('x')")).isOne();
                    assertThat(run(app, insert + "values (?1), ('y')", text)).isEqualTo(2);
                    assertThat(run(app, insert + "select concat(text, '!') from OldNote where text = ?1", text))
                            .isOne();
                }
            }
            assertThat(
                            run(
                                    app,
                                    "insert into Note (text, source) select null, a from OldNote a, OldNote b, OldNote c where c.text = 'x'"))
                    .isEqualTo(128);
            assertThat(run(app, "insert into Note (text) select text from OldNote where text = 'none'"))
                    .isZero();
            assertThat(run(app, "insert into Line (sheet) values (1), (1)")).isEqualTo(2);
            assertThat(
                            run(
                                    app,
                                    "insert into Note (id, text) values (5, (select max(text) from OldNote)) on conflict do nothing"))
                    .isOne();

            assertThatThrownBy(() -> run(app, "insert into Routed (userId) values (3)"))
                    .hasMessageContainingAll("Routed.id", "nextIdInShardOf");
            assertThatThrownBy(() -> run(app, "insert into Line (sheet) select id from OldNote"))
                    .hasMessageContaining("leaves out [Line.line]");
        }

        assertThat(database.queryLongs("select id from note where id <> 5 union all select id from old_note"
                        + " union all select id from deed union all select serial from deed"
                        + " union all select line from line"))
                .hasSize(128 + 4 * 8 + 2)
                .doesNotHaveDuplicates()
                .allMatch(id -> id >= 70_000 && id < 1_000_000);
        assertThat(database.queryLong("select count(distinct number) from note"))
                .isEqualTo(128 + 8 + 1);
        assertThat(database.queryLong("select count(*) from paper where text in ('a!', 'b!')"))
                .isEqualTo(2);
    }
}
