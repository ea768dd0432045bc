package dev.idgen.autoconfigure;

import dev.idgen.IdRefusedException;
import dev.idgen.ledger.Ledger;
import dev.idgen.ledger.file.FileLedger;
import dev.idgen.ledger.jdbc.JdbcLedger;
import dev.idgen.ledger.redis.RedisLedger;
import dev.idgen.ledger.zookeeper.ZookeeperCalls;
import dev.idgen.ledger.zookeeper.ZookeeperLedger;
import java.nio.file.Path;
import java.time.Duration;
import javax.sql.DataSource;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.utils.ZKPaths;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;
import org.springframework.data.redis.connection.RedisConnectionFactory;

/** The ledger for each {@code idgen.ledger.type}. They are lazy, so that an application that needs none starts. */
@Configuration(proxyBeanMethods = false)
final class Ledgers {

    private static final String TYPE = "idgen.ledger.type";

    static IdRefusedException missing(LedgerProperties.Type type) {
        return new IdRefusedException(
                "idgen has no ledger in which to reserve ids.",
                switch (type) {
                    case JDBC ->
                        "Add spring-boot-starter-jdbc (with HikariCP) and a driver, and set spring.datasource.url or"
                                + " idgen.ledger.jdbc.url. Without a database, choose another " + TYPE + ".";
                    case ZOOKEEPER ->
                        "Add org.apache.curator:curator-framework, and set idgen.ledger.zookeeper.connect-string or"
                                + " define a CuratorFramework bean.";
                    case REDIS -> "Add spring-boot-starter-data-redis, and set spring.data.redis.*.";
                    case FILE -> "Set " + TYPE + " to file.";
                });
    }

    @Bean
    @Lazy
    @ConditionalOnMissingBean
    @ConditionalOnSetting(name = TYPE, value = "file")
    Ledger idgenFileLedger(IdgenSettings settings) {
        SnowflakeProperties snowflake = settings.properties().snowflake();
        if (snowflake.workerId() == null) {
            throw new IdRefusedException(
                    TYPE + " is file, which cannot lease worker ids: other instances cannot see it.",
                    "Give each instance its own idgen.snowflake.worker-id, or use a ledger that all instances share.");
        }
        String path = settings.properties().ledger().file().path();
        String name = "worker-" + snowflake.settings().firstWorker() + ".ledger";
        return new FileLedger(
                path != null ? Path.of(path.strip()) : Path.of(System.getProperty("user.home"), ".idgen", name));
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = {"com.zaxxer.hikari.HikariConfig", "org.springframework.jdbc.core.JdbcTemplate"})
    @ConditionalOnSetting(name = TYPE, value = "jdbc", matchIfMissing = true)
    static final class Jdbc {

        @Bean
        @Lazy
        @ConditionalOnMissingBean
        Ledger idgenJdbcLedger(
                IdgenSettings settings,
                @IdgenDataSource ObjectProvider<DataSource> qualified,
                ObjectProvider<DataSource> application) {
            LedgerProperties.Jdbc jdbc = settings.properties().ledger().jdbc();
            return new JdbcLedger(
                    LedgerConnection.choose(jdbc, qualified, application),
                    jdbc.settings(settings.properties().timeout()));
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(CuratorFramework.class)
    @ConditionalOnSetting(name = TYPE, value = "zookeeper")
    static final class Zookeeper {

        @Bean
        @Lazy
        @ConditionalOnMissingBean
        Ledger idgenZookeeperLedger(IdgenSettings settings, ObjectProvider<CuratorFramework> clients) {
            LedgerProperties.Zookeeper zookeeper =
                    settings.properties().ledger().zookeeper();
            Duration timeout = settings.properties().timeout();
            String path = zookeeper.path().strip();
            if (!path.matches("/?[\\w-][\\w.-]*(/[\\w-][\\w.-]*)*/?")) {
                throw Checks.invalid("idgen.ledger.zookeeper.path", path, "a path such as /idgen");
            }
            String servers = zookeeper.connectString();
            ZookeeperCalls calls = servers != null
                    ? ZookeeperCalls.to(servers.replace(" ", ""), timeout)
                    : ZookeeperCalls.through(required(clients, LedgerProperties.Type.ZOOKEEPER), timeout);
            return new ZookeeperLedger(calls, ZKPaths.makePath("/", path));
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(RedisConnectionFactory.class)
    @ConditionalOnSetting(name = TYPE, value = "redis")
    static final class Redis {

        @Bean
        @Lazy
        @ConditionalOnMissingBean
        Ledger idgenRedisLedger(IdgenSettings settings, ObjectProvider<RedisConnectionFactory> factories) {
            return new RedisLedger(
                    required(factories, LedgerProperties.Type.REDIS),
                    settings.properties().ledger().redis().key().strip());
        }
    }

    private static <T> T required(ObjectProvider<T> beans, LedgerProperties.Type type) {
        return beans.getIfAvailable(() -> {
            throw missing(type);
        });
    }
}
