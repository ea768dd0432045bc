package dev.idgen.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import dev.idgen.servers.Redis;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManyScopesTest {

    private static final class SetClock extends Clock {
        volatile Instant now = BusinessNumbersTest.NOON.instant();

        @Override
        public Instant instant() {
            return now;
        }

        @Override
        public ZoneId getZone() {
            return ZoneOffset.UTC;
        }

        @Override
        public Clock withZone(ZoneId zone) {
            throw new UnsupportedOperationException();
        }
    }

    /** The timeout is long, so that a slow machine does not fail it. */
    @ParameterizedTest
    @ValueSource(strings = {"segment-daily", "redis-daily"})
    void aThousandScopesOpenTwoDaysAtOnceOnAFewThreads(String strategy) throws Exception {
        SetClock clock = new SetClock();
        ExecutorService callers = Executors.newFixedThreadPool(200);
        Database database = Engine.POSTGRESQL.newDatabase();
        database.execute("create table sale (code varchar(40) primary key)");
        try (App app = App.on(database)
                .bean(Clock.class, () -> clock)
                .with(Redis.shared().springProperties())
                .with("idgen.generators.shop.strategy=" + strategy, "idgen.timeout=60s", "idgen.daily.zone=UTC")
                .with(
                        "idgen.generators.shop.format.pattern=SO-{scope}-{date:yyMMdd}-{number:4}",
                        "idgen.generators.shop.columns=sale.code")
                .start()) {
            for (String day : List.of("270102", "270103")) {
                List<Callable<String>> calls = IntStream.range(0, 1000)
                        .<Callable<String>>mapToObj(shop -> () ->
                                app.ids("shop").scoped("'" + shop + "\n]]").nextString())
                        .toList();
                List<Future<String>> numbers = callers.invokeAll(calls);

                for (int shop = 0; shop < 1000; shop++) {
                    assertThat(numbers.get(shop).get()).isEqualTo("SO-'" + shop + "\n]]-" + day + "-0001");
                }
                clock.now = clock.now.plus(Duration.ofDays(1));
            }
            assertThat(Thread.getAllStackTraces().keySet().stream()
                            .filter(thread -> thread.getName().startsWith("idgen"))
                            .count())
                    .isLessThan(100);
        } finally {
            callers.shutdownNow();
        }
    }
}
