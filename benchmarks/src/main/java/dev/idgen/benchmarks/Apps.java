package dev.idgen.benchmarks;

import com.zaxxer.hikari.HikariDataSource;
import dev.idgen.servers.Database;
import java.util.stream.Stream;
import javax.sql.DataSource;
import me.ahoo.cosid.jdbc.JdbcIdSegmentDistributor;
import me.ahoo.cosid.jdbc.JdbcIdSegmentInitializer;
import me.ahoo.cosid.segment.SegmentChainId;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.orm.jpa.persistenceunit.PersistenceManagedTypes;

/** Sets up the contestants as users would: idgen in a Spring context with metrics on, and both on a real database. */
final class Apps {

    static final long COSID_DEFAULT_STEP = 10;
    static final long COSID_TUNED_STEP = 1_000_000;

    @EnableAutoConfiguration
    static class Defaults {}

    private Apps() {}

    static ConfigurableApplicationContext start(Database database, String... settings) {
        return start(database, new String[0], settings);
    }

    static ConfigurableApplicationContext start(Database database, String[] entities, String... settings) {
        return builder(database, entities).properties(settings).run();
    }

    static SpringApplicationBuilder builder(Database database, String... entities) {
        return new SpringApplicationBuilder(Defaults.class)
                .properties(database.springProperties())
                .properties("logging.level.root=off", "spring.main.banner-mode=off")
                .properties(Stream.of("jpa", "jdbc", "redis")
                        .map(store -> "spring.data." + store + ".repositories.enabled=false")
                        .toArray(String[]::new))
                .initializers(bean(PersistenceManagedTypes.class, PersistenceManagedTypes.of(entities)));
    }

    static <T> ApplicationContextInitializer<GenericApplicationContext> bean(Class<T> type, T bean) {
        return context -> context.registerBean(type, () -> bean);
    }

    static HikariDataSource pool(Database database) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(database.url());
        pool.setUsername(database.username());
        pool.setPassword(database.password());
        pool.setMaximumPoolSize(4);
        return pool;
    }

    static SegmentChainId cosId(DataSource source, String name, long step) {
        JdbcIdSegmentInitializer tables = new JdbcIdSegmentInitializer(source);
        tables.tryInitCosIdTable();
        tables.tryInitIdSegment("bench." + name, 0);
        return new SegmentChainId(new JdbcIdSegmentDistributor("bench", name, step, source));
    }

    static String[] join(String[] first, String... more) {
        return Stream.concat(Stream.of(first), Stream.of(more)).toArray(String[]::new);
    }
}
