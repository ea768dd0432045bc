package dev.idgen.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import dev.idgen.servers.FaultProxy;
import dev.idgen.servers.RedisCluster;
import dev.idgen.servers.RedisSentinel;
import dev.idgen.servers.RedisServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

/** {@code redis-daily} with each client, while Redis fails. */
@ExtendWith(OutputCaptureExtension.class)
class RedisOutageTest {

    private final Database database = Engine.POSTGRESQL.newDatabase();
    private final List<Long> ids = new ArrayList<>();

    @AfterEach
    void noIdWasIssuedTwice() {
        assertThat(ids).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(strings = {"lettuce", "jedis"})
    void goesOnWhileRedisIsKilledOrSilent(String client, CapturedOutput log) {
        try (RedisServer redis = RedisServer.startWith();
                FaultProxy network = FaultProxy.to(redis.host(), redis.port());
                App app = start(
                        client,
                        "spring.data.redis.host=" + network.host(),
                        "spring.data.redis.port=" + network.port())) {
            awaitRedis(app);

            network.drop();
            takeWithoutRedis(client + ", silent Redis", app);
            // Lettuce waits on a silent connection until the network resets it.
            network.pass();
            network.reset();
            Timing.report(client + ", back on Redis after silence", Timing.of(() -> awaitRedis(app)));

            redis.kill();
            takeWithoutRedis(client + ", killed Redis", app);
            redis.start();
            Timing.report(client + ", back on Redis after a restart", Timing.of(() -> awaitRedis(app)));
        }
        assertThat(ids).isSorted();
        assertThat(log.getOut().lines().filter(line -> line.contains("Redis is failing")))
                .hasSizeBetween(1, 3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"lettuce", "jedis"})
    void followsASentinelFailover(String client) {
        try (RedisSentinel redis = RedisSentinel.start();
                App one = start(client, redis.springProperties());
                App other = start(client, redis.springProperties())) {
            awaitRedis(one, other);
            redis.replica().awaitCaughtUp();
            redis.replica().cutOff();
            awaitRedis(one, other);
            RedisServer old = redis.primary();
            redis.failover();
            takeAsNewcomer(client, redis.springProperties());
            take(10, one, other);
            old.kill();
            Timing.report(client + ", back on Sentinel", Timing.of(() -> awaitRedis(one, other)));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"lettuce", "jedis"})
    void followsAClusterFailover(String client) {
        try (RedisCluster redis = RedisCluster.startWithReplicas();
                App one = start(client, redis.springProperties());
                App other = start(client, redis.springProperties())) {
            awaitRedis(one, other);
            String key = redis.awaitKey("idgen:*");
            redis.replicaOf(key).awaitCaughtUp();
            redis.replicaOf(key).cutOff();
            awaitRedis(one, other);
            RedisServer old = redis.primaryOf(key);
            redis.failover(key);
            takeAsNewcomer(client, redis.springProperties());
            old.kill();
            Timing.report(client + ", back on Cluster", Timing.of(() -> awaitRedis(one, other)));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"lettuce", "jedis"})
    void ignoresTheRangeInAnOldSnapshot(String client) {
        try (RedisServer redis = RedisServer.startWith();
                App app = start(client, redis.springProperties())) {
            awaitRedis(app);
            redis.cli("SAVE");
            awaitRedis(app);
            redis.kill();
            redis.start();
            takeAsNewcomer(client, redis.springProperties());
        }
    }

    /** A running instance would reject a stale range for being below its own ids. A new one relies on the script. */
    private void takeAsNewcomer(String client, String... redis) {
        try (App fresh = start(client, redis)) {
            awaitRedis(fresh);
        }
    }

    private App start(String client, String... redis) {
        return Setup.on(database)
                .with(redis)
                .with("spring.data.redis.client-type=" + client)
                .declare("", Strategy.REDIS_DAILY)
                .start();
    }

    /** If each call paid Redis's timeout of 1 s, this would take over three minutes. */
    private void takeWithoutRedis(String what, App app) {
        long writes = ledgerWrites();
        Timing.report(what + ", first calls", Timing.of(() -> take(3, app)));
        Duration rest = Timing.of(() -> take(200, app));
        Timing.report(what + ", next 200 calls", rest);
        assertThat(rest).isLessThan(Duration.ofSeconds(10));
        assertThat(ledgerWrites()).isGreaterThan(writes + 100);
    }

    /** Waits until the instances share one range in Redis: their ids interleave closely, with no ledger write. */
    private void awaitRedis(App... apps) {
        Timing.patiently().untilAsserted(() -> {
            long writes = ledgerWrites();
            List<Long> taken = take(10, apps);
            assertThat(ledgerWrites()).isEqualTo(writes);
            assertThat(Collections.max(taken) - Collections.min(taken)).isLessThan(2L * taken.size());
        });
    }

    private List<Long> take(int rounds, App... apps) {
        List<Long> taken = IntStream.range(0, rounds * apps.length)
                .mapToObj(i ->
                        apps[i % apps.length].generator(Strategy.REDIS_DAILY).nextId())
                .toList();
        ids.addAll(taken);
        return taken;
    }

    private long ledgerWrites() {
        return database.queryLong("SELECT SUM(version) FROM idgen_ledger WHERE name LIKE 'daily:%'");
    }
}
