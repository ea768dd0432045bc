package dev.idgen.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.idgen.IdGenerationException;
import dev.idgen.internal.ledger.file.FileLedger;
import dev.idgen.ledger.Ledger;
import dev.idgen.servers.Redis;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryForever;
import org.apache.curator.test.InstanceSpec;
import org.apache.curator.test.TestingServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OtherLedgersTest {

    /** A real ZooKeeper server, inside this JVM. */
    static TestingServer zookeeper() throws Exception {
        Map<String, Object> loopback = Map.of("clientPortAddress", "127.0.0.1");
        return new TestingServer(new InstanceSpec(null, -1, -1, -1, true, -1, -1, -1, loopback, "127.0.0.1"), true);
    }

    private static void assertEveryStrategyWorksOnTwoInstances(App.Builder instance) {
        instance.with("idgen.generators.flake.strategy=snowflake", "idgen.timeout=10s")
                .with(Entities.ORDER_NUMBERS);
        try (App first = instance.start();
                App second = instance.start()) {
            for (String name : List.of("default", "flake", "order-no")) {
                List<long[]> ids = Threads.together(
                        4, i -> (i % 2 == 0 ? first : second).ids(name).nextIds(5000));

                assertThat(ids.stream().flatMapToLong(Arrays::stream).distinct().count())
                        .isEqualTo(20_000);
            }
        }
    }

    @Test
    void zookeeperServesAnApplicationWithNoDatabase() throws Exception {
        try (TestingServer server = zookeeper()) {
            App.Builder app = App.withoutDatabase().with("idgen.ledger.type=ZooKeeper");

            assertThat(app.injecting().refusal()).contains("idgen.ledger.zookeeper.connect-string");
            assertEveryStrategyWorksOnTwoInstances(
                    app.with("idgen.ledger.zookeeper.connect-string=" + server.getConnectString()));
        }
    }

    @Test
    void theApplicationsCuratorClientIsUsedAndItsRetriesHoldNobodyUp() throws Exception {
        try (TestingServer server = zookeeper()) {
            CuratorFramework client = CuratorFrameworkFactory.builder()
                    .connectString(server.getConnectString())
                    .namespace("shop")
                    .retryPolicy(new RetryForever(100))
                    .build();
            client.start();
            try (App app = App.withoutDatabase()
                    .bean(CuratorFramework.class, () -> client)
                    .with("idgen.ledger.type=zookeeper", "idgen.segment.step=1", "idgen.segment.max-step=1")
                    .start()) {
                long before = app.ids().nextId();
                assertThat(client.getChildren().forPath("/idgen/segment:keys")).containsExactly("segment:default");

                server.stop();
                assertThatThrownBy(app.ids()::nextId).isInstanceOf(IdGenerationException.class);
                server.restart();

                await().atMost(Duration.ofSeconds(30))
                        .ignoreException(IdGenerationException.class)
                        .until(() -> app.ids().nextId() > before);
            }
        }
    }

    @Test
    void redisIsALedgerOnlyWhenAskedFor() {
        App.Builder app = App.withoutDatabase()
                .with(Redis.shared().springProperties())
                .with("idgen.ledger.redis.key=" + UUID.randomUUID());

        assertThat(app.injecting().refusal()).contains("no ledger");
        assertEveryStrategyWorksOnTwoInstances(app.with("idgen.ledger.type=redis"));
    }

    @Test
    void theApplicationsOwnLedgerIsUsed(@TempDir Path directory) {
        Ledger own = new FileLedger(directory.resolve("own"));

        assertThat(App.withoutDatabase()
                        .bean(Ledger.class, () -> own)
                        .<Long>once(app -> app.ids().nextId()))
                .isEqualTo(1);
        assertThat(own.read("segment:default").mark()).isPositive();
        own.disconnect();
    }
}
