package dev.idgen.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.DistributedId;
import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Entities as Kotlin compiles them: final fields, whose defaults the constructor for JPA does not set. */
class ZeroIdsTest {

    private static Database database;
    private static App app;

    /** {@code val id: Long? = 0} */
    @Entity(name = "Boxed")
    static class Boxed {
        @Id
        @DistributedId
        final Long id;

        String name;

        @ManyToOne(cascade = CascadeType.ALL)
        Boxed next;

        Boxed() {
            id = null;
        }

        Boxed(String name) {
            this.id = 0L;
            this.name = name;
        }
    }

    /** {@code val id: String = ""} */
    @Entity(name = "Worded")
    static class Worded {
        @Id
        @DistributedId
        final String id;

        Worded() {
            this(null);
        }

        Worded(String id) {
            this.id = id;
        }
    }

    @BeforeAll
    static void start() {
        database = Engine.H2.newDatabase();
        app = App.on(database).entities(Boxed.class, Worded.class).start();
    }

    @AfterAll
    static void stop() {
        app.close();
    }

    private static <T> T persist(T entity) {
        return app.inTransaction(entities -> {
            entities.persist(entity);
            return entity;
        });
    }

    @Test
    void aBoxedZeroIsNewToPersistAndToSave() {
        Boxed parent = new Boxed("parent");
        parent.next = new Boxed("child");

        Boxed saved = app.save(parent);

        assertThat(new Long[] {saved.id, saved.next.id, persist(new Boxed("persisted")).id})
                .doesNotHaveDuplicates()
                .allMatch(id -> id > 0);
    }

    @Test
    void aBoxedZeroIsNewToTheCascadeOfAFlush() {
        Long parent = persist(new Boxed("parent")).id;

        Boxed child = app.inTransaction(entities -> entities.find(Boxed.class, parent).next = new Boxed("child"));

        assertThat(child.id).isGreaterThan(parent);
    }

    @Test
    void aRealRowZeroIsUpdated() {
        database.execute("insert into boxed (id, name) values (0, 'old')");
        try {
            assertThat(app.save(new Boxed("renamed")).id).isZero();
            assertThat(database.queryLong("select id from boxed where name = 'renamed'"))
                    .isZero();
        } finally {
            database.execute("delete from boxed where id = 0");
        }
    }

    @Test
    void anEmptyIdIsNewToPersistAndSaveNamesTheFormThatWorks() {
        assertThat(persist(new Worded("")).id).isNotEmpty();
        assertThatThrownBy(() -> app.save(new Worded(""))).hasMessageContaining("val id: String? = null");
    }
}
