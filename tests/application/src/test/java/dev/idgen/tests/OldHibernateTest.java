package dev.idgen.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.servers.Engine;
import dev.idgen.tests.Entities.Item;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.FilteredClassLoader;

/** Hibernate looks older than 6.6 here, since a class of that version is hidden. */
class OldHibernateTest {

    @Entity(name = "Counted")
    static class Counted {
        @Id
        @GeneratedValue
        Long id;
    }

    private static App.Builder app(Class<?> entity) {
        return App.on(Engine.H2.newDatabase())
                .entities(entity)
                .setUp(context ->
                        context.setClassLoader(new FilteredClassLoader("org.hibernate.annotations.ConcreteProxy")));
    }

    @Test
    void entitiesThatDoNotNeedIdgenAndGeneratorsWork() {
        try (App app = app(Counted.class).start()) {
            assertThat(app.save(new Counted()).id).isEqualTo(1);
            assertThat(app.ids().nextId()).isPositive();
        }
    }

    @Test
    void theAnnotationAndTheTakeoverNameTheVersionThatTheyNeed() {
        assertThat(app(Item.class).refusal()).contains("@DistributedId in Item needs Hibernate 6.6", "Boot 3.4");
        assertThat(app(Counted.class).with("idgen.jpa.takeover.mode=dry-run").refusal())
                .contains("idgen.jpa.takeover needs Hibernate 6.6");
    }
}
