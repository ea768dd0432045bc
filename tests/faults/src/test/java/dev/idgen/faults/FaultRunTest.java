package dev.idgen.faults;

import dev.idgen.servers.Database;
import dev.idgen.servers.DatabaseServer;
import dev.idgen.servers.Engine;
import dev.idgen.servers.FaultProxy;
import dev.idgen.servers.RedisCluster;
import dev.idgen.servers.RedisReplica;
import dev.idgen.servers.RedisSentinel;
import dev.idgen.servers.RedisServer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Three JVMs take ids from all strategies while they and their servers fail. Every id is recorded and checked.
 *
 * <p>{@code -Dfaults.ids=100000000} takes larger batches, and repeats the faults until the three runs have that many.
 */
@Timeout(value = 30, unit = TimeUnit.MINUTES)
class FaultRunTest {

    private static final long IDS_PER_RUN = (Long.getLong("faults.ids", 0) + 2) / 3;
    private static final int LARGEST_BATCH = IDS_PER_RUN == 0 ? 100 : 3000;

    @TempDir
    Path directory;

    @Test
    void postgresqlAndSentinel() throws Exception {
        try (RedisSentinel redis = RedisSentinel.start()) {
            run(Engine.POSTGRESQL, redis.springProperties(), fleet -> {
                lag(fleet, redis::primary, redis.replica());
                redis.failover();
                // Lettuce stays on the old primary until the sentinel demotes it, while Jedis moves at once.
                fleet.awaitIds();
                redis.replica().awaitCaughtUp();
            });
        }
    }

    @Test
    void mariadbAndCluster() throws Exception {
        try (RedisCluster redis = RedisCluster.startWithReplicas()) {
            run(Engine.MARIADB, redis.springProperties(), fleet -> {
                String key = redis.awaitKey("idgen:*");
                lag(fleet, () -> redis.primaryOf(key), redis.replicaOf(key));
                redis.failover(key);
                awaitServing(redis.primaryOf(key));
            });
        }
    }

    @Test
    void mysqlAndOneRedis() throws Exception {
        try (RedisServer redis = RedisServer.startWith("--maxmemory-policy", "allkeys-random")) {
            run(Engine.MYSQL, redis.springProperties(), fleet -> {
                awaitServing(redis);
                redis.cli("FLUSHALL");

                awaitServing(redis);
                redis.cli("CONFIG", "RESETSTAT");
                redis.cli("CONFIG", "SET", "maxmemory", "1");
                Timing.patiently().until(() -> !redis.cli("INFO", "stats").contains("evicted_keys:0"));
                redis.cli("CONFIG", "SET", "maxmemory", "0");

                awaitServing(redis);
                redis.cli("SAVE");
                fleet.awaitIds();
                redis.kill();
                redis.start();
                awaitServing(redis);
            });
        }
    }

    private static void lag(Fleet fleet, Supplier<RedisServer> primary, RedisReplica replica) {
        awaitServing(primary.get());
        replica.awaitCaughtUp();
        replica.cutOff();
        fleet.awaitIds();
    }

    /** Waits until this server hands out numbers, so that a run cannot pass on the fallback alone. */
    private static void awaitServing(RedisServer redis) {
        redis.cli("CONFIG", "RESETSTAT");
        Timing.patiently().until(() -> redis.cli("INFO", "commandstats").contains("cmdstat_hincrby"));
    }

    private void run(Engine engine, String[] redis, Consumer<Fleet> redisFaults) throws Exception {
        try (DatabaseServer server = DatabaseServer.start(engine)) {
            Database database = server.newDatabase();
            try (FaultProxy network = FaultProxy.to(database);
                    Fleet fleet = new Fleet(
                            directory,
                            Invoices.declaredIn(setup(database, redis), database, database.through(network)),
                            LARGEST_BATCH)) {
                for (int i = 0; i < Fleet.SIZE; i++) {
                    fleet.add();
                }
                fleet.awaitIds();
                do {
                    redisFaults.accept(fleet);
                    fleet.awaitIds();
                    pauseAndKill(fleet);
                    restart(fleet, server);
                    silence(fleet, network);
                    lockRows(fleet, database);
                } while (fleet.count() < IDS_PER_RUN);
                Invoices.check(database);
                fleet.check(engine.name());
            }
        }
    }

    /** Small reserves, so that each fault meets many grants; and no spare worker id, so that they change hands. */
    private static Setup setup(Database database, String[] redis) {
        return Setup.allStrategies(database, redis)
                .with(
                        "idgen.daily.digits=10",
                        "idgen.segment.max-step=" + 20 * LARGEST_BATCH,
                        "idgen.snowflake.lease=2s",
                        "idgen.snowflake.worker-ids=0-" + (Fleet.SIZE - 1));
    }

    /** A new node takes the paused one's worker id. That one wakes up, and has to take a killed one's. */
    private static void pauseAndKill(Fleet fleet) throws Exception {
        try (AutoCloseable unused = fleet.get(0).pause()) {
            fleet.add().awaitIds(LARGEST_BATCH);
        }
        fleet.get(1).awaitIds(LARGEST_BATCH);
        fleet.kill(fleet.get(1));
        fleet.awaitIds();
    }

    private static void restart(Fleet fleet, DatabaseServer server) {
        server.kill();
        server.start();
        fleet.awaitIds();
    }

    private static void silence(Fleet fleet, FaultProxy network) {
        network.drop();
        fleet.awaitFailures(Strategy.ALL);
        network.pass();
        fleet.awaitIds();
    }

    private static void lockRows(Fleet fleet, Database database) throws SQLException {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.execute("SELECT * FROM idgen_ledger FOR UPDATE");
            fleet.awaitFailures(Strategy.ALL);
            connection.rollback();
        }
        fleet.awaitIds();
    }
}
