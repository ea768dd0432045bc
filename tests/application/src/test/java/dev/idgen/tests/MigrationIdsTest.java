package dev.idgen.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.IdGenerator;
import dev.idgen.IdGenerators;
import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import dev.idgen.tests.Entities.Item;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import liquibase.change.custom.CustomTaskChange;
import liquibase.exception.ValidationErrors;
import liquibase.resource.ResourceAccessor;
import org.flywaydb.core.api.MigrationVersion;
import org.flywaydb.core.api.callback.Callback;
import org.flywaydb.core.api.callback.Event;
import org.flywaydb.core.api.migration.Context;
import org.flywaydb.core.api.migration.JavaMigration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.context.annotation.Bean;

/** Migrations get ids, and a bean that asks early still does not put the ledger's table in their way. */
class MigrationIdsTest {

    /** Keeps the ids that the application's parts have taken. */
    record Taken(List<Long> ids) {}

    record Numbering(IdGenerator ids) {}

    record EarlyUser(long id) {}

    record Backfill(Numbering numbering, Taken taken) implements JavaMigration {
        @Override
        public MigrationVersion getVersion() {
            return MigrationVersion.fromVersion("2");
        }

        @Override
        public String getDescription() {
            return "backfill";
        }

        @Override
        public Integer getChecksum() {
            return null;
        }

        @Override
        public boolean canExecuteInTransaction() {
            return true;
        }

        @Override
        public void migrate(Context context) {
            taken.ids().add(numbering.ids().nextId());
        }
    }

    /** Spring makes these beans in the order in which they stand. */
    static class WithFlyway {
        @Bean
        Numbering numbering(IdGenerator ids) {
            return new Numbering(ids);
        }

        @Bean
        EarlyUser earlyUser(IdGenerator ids) {
            return new EarlyUser(ids.nextId());
        }

        @Bean
        Backfill backfill(Numbering numbering, Taken taken) {
            return new Backfill(numbering, taken);
        }

        /** A proxy, since the interface differs between the Boot lines. */
        @Bean
        Callback callback(IdGenerators generators, @Qualifier("audit") IdGenerator audit, Taken taken) {
            InvocationHandler afterMigrate = (proxy, method, arguments) -> switch (method.getName()) {
                case "supports" -> arguments[0] == Event.AFTER_MIGRATE;
                case "handle" ->
                    taken.ids().addAll(List.of(generators.get("audit").nextId(), audit.nextId()));
                case "canHandleInTransaction" -> true;
                case "getCallbackName" -> "audit";
                default -> method.invoke(this, arguments);
            };
            return (Callback)
                    Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {Callback.class}, afterMigrate);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void flywaysBeansGetIds(boolean jpa) {
        Database database = Engine.H2.newDatabase();
        Taken taken = new Taken(new ArrayList<>());
        App.Builder app = App.on(database)
                .configuration(WithFlyway.class)
                .bean(Taken.class, () -> taken)
                .with("spring.flyway.enabled=true", "spring.flyway.locations=classpath:migrations")
                .with("idgen.generators.audit.segment.initial-value=500");

        long early = (jpa ? app.entities(Item.class) : app)
                .once(running -> running.bean(EarlyUser.class).id());

        assertThat(taken.ids()).containsExactly(1L, 500L, 501L);
        assertThat(early).isGreaterThan(1);
        assertThat(database.queryLong("select found from ledgers_before_migrating"))
                .isZero();
    }

    /** Liquibase makes its changes by itself, so they find their beans through a static field. */
    public static class Change implements CustomTaskChange {
        static BeanFactory beans;

        @Override
        public void execute(liquibase.database.Database database) {
            beans.getBean(Taken.class)
                    .ids()
                    .add(beans.getBean(IdGenerator.class).nextId());
        }

        @Override
        public String getConfirmationMessage() {
            return "Took an id";
        }

        @Override
        public void setUp() {}

        @Override
        public void setFileOpener(ResourceAccessor resources) {}

        @Override
        public ValidationErrors validate(liquibase.database.Database database) {
            return new ValidationErrors();
        }
    }

    static class WithLiquibase {
        @Bean
        EarlyUser earlyUser(IdGenerator ids) {
            return new EarlyUser(ids.nextId());
        }
    }

    @Test
    void aLiquibaseChangeGetsIds() {
        Taken taken = new Taken(new ArrayList<>());

        long early = App.on(Engine.H2.newDatabase())
                .configuration(WithLiquibase.class)
                .bean(Taken.class, () -> taken)
                .setUp(context -> Change.beans = context)
                .with("spring.liquibase.enabled=true", "spring.liquibase.change-log=classpath:changes/takes-an-id.yaml")
                .once(running -> running.bean(EarlyUser.class).id());

        assertThat(taken.ids()).containsExactly(1L);
        assertThat(early).isGreaterThan(1);
    }
}
