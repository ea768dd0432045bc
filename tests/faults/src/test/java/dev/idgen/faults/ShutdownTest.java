package dev.idgen.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.idgen.IdGenerationException;
import dev.idgen.IdGenerator;
import dev.idgen.IdGenerators;
import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import dev.idgen.servers.Redis;
import dev.idgen.servers.RedisServer;
import jakarta.annotation.PreDestroy;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** What an application still gets while it closes, and what it leaves behind. */
@ExtendWith(OutputCaptureExtension.class)
class ShutdownTest {

    /** More than is in reserve, so that the ledger has to be reached. */
    private static final int MANY = 50_000;

    private final Database database = Engine.POSTGRESQL.newDatabase();
    private final Setup setup = Setup.allStrategies(database, Redis.shared().springProperties());

    @RestController
    @EnableAutoConfiguration
    static class Shop {
        final CountDownLatch entered = new CountDownLatch(1);
        final CountDownLatch released = new CountDownLatch(1);
        final IdGenerators generators;
        volatile long idsAtDestruction;

        Shop(IdGenerators generators) {
            this.generators = generators;
        }

        @GetMapping("/")
        long order() throws InterruptedException {
            entered.countDown();
            released.await();
            return takeIds();
        }

        @PreDestroy
        void close() {
            idsAtDestruction = takeIds();
        }

        private long takeIds() {
            return Strategy.ALL.stream()
                    .mapToLong(strategy -> LongStream.of(
                                    generators.get(strategy.key()).nextIds(MANY))
                            .distinct()
                            .count())
                    .sum();
        }
    }

    @Test
    void requestsInFlightAndPreDestroyMethodsGetIds(CapturedOutput log) throws Exception {
        try (ConfigurableApplicationContext context = new SpringApplicationBuilder(Shop.class)
                .properties(setup.with("server.address=127.0.0.1", "server.port=0")
                        .properties()
                        .toArray(String[]::new))
                .run()) {
            Shop shop = context.getBean(Shop.class);
            URI uri = URI.create("http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port"));
            CompletableFuture<HttpResponse<String>> response = HttpClient.newHttpClient()
                    .sendAsync(HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.ofString());
            assertThat(shop.entered.await(60, TimeUnit.SECONDS)).isTrue();

            CompletableFuture<Void> closed = CompletableFuture.runAsync(context::close);
            Timing.patiently().until(() -> log.getOut().contains("Commencing graceful shutdown"));
            shop.released.countDown();

            long expected = (long) MANY * Strategy.ALL.size();
            assertThat(response.get(60, TimeUnit.SECONDS).body()).isEqualTo(Long.toString(expected));
            closed.get(60, TimeUnit.SECONDS);
            assertThat(shop.idsAtDestruction).isEqualTo(expected);
        }
        awaitNoConnection();
    }

    @ParameterizedTest
    @ValueSource(strings = {"lettuce", "jedis"})
    void noThreadOrConnectionIsLeft(String client) {
        try (RedisServer redis = RedisServer.startWith()) {
            Set<Thread> before = threads();
            List<IdGenerator> generators;
            try (App app = setup.with(redis.springProperties())
                    .with("spring.data.redis.client-type=" + client)
                    .start()) {
                generators = Strategy.ALL.stream().map(app::generator).toList();
                generators.forEach(generator -> generator.nextIds(MANY));
                assertThat(threadsSince(before)).contains("idgen-worker", "idgen-redis");
            }
            // A late call must not bring anything back to life.
            generators.forEach(generator ->
                    assertThatExceptionOfType(IdGenerationException.class).isThrownBy(generator::nextId));

            Timing.patiently()
                    .atMost(Duration.ofSeconds(15))
                    .untilAsserted(() -> assertThat(threadsSince(before)).isEmpty());
            awaitNoConnection();
            assertThat(redis.cli("CLIENT", "LIST").lines()).as("only redis-cli").hasSize(1);
        }
    }

    @Test
    void tenThousandNamesCostNoThreadEach() {
        try (App app = Setup.on(Engine.H2.newDatabase())
                .with("idgen.allow-undeclared=true")
                .start()) {
            Set<Thread> before = threads();
            for (int i = 0; i < 10_000; i++) {
                assertThat(app.generator("tenant" + i).nextId()).isOne();
            }
            System.out.println("MEASURED new threads for 10,000 names: " + threadsSince(before));
            assertThat(threadsSince(before)).hasSizeLessThan(10);
        }
    }

    private void awaitNoConnection() {
        String others = "SELECT COUNT(*) FROM pg_stat_activity WHERE datname = current_database()"
                + " AND backend_type = 'client backend' AND pid <> pg_backend_pid()";
        Timing.patiently().until(() -> database.queryLong(others) == 0);
    }

    private static Set<Thread> threads() {
        return Thread.getAllStackTraces().keySet();
    }

    /** Leaves out the threads that the JDK and the driver share across the JVM. */
    private static List<String> threadsSince(Set<Thread> before) {
        return threads().stream()
                .filter(thread -> !before.contains(thread))
                .map(Thread::getName)
                .filter(name -> !name.matches("process reaper.*|PostgreSQL-JDBC-Cleaner|ForkJoinPool.commonPool.*"))
                .toList();
    }
}
