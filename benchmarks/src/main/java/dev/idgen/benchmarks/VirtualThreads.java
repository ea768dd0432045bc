package dev.idgen.benchmarks;

import dev.idgen.IdGenerator;
import dev.idgen.servers.Redis;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import me.ahoo.cosid.segment.SegmentChainId;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.task.VirtualThreadTaskExecutor;
import org.springframework.data.redis.core.StringRedisTemplate;

/** 10,000 virtual threads take ids at once. It needs Java 21 or later. */
final class VirtualThreads {

    private VirtualThreads() {}

    static void compare(Report report) {
        if (Runtime.version().feature() < 21) {
            System.out.println("Virtual threads are skipped. Set BENCHMARK_JAVA to a java of version 21 or later.");
            return;
        }
        int threads = report.size(10_000, 10);
        Contestants contestants = new Contestants();
        ConfigurableApplicationContext app = contestants.idgen(Apps.join(
                Redis.shared().springProperties(),
                "idgen.generators.daily.strategy=redis-daily",
                "idgen.generators.daily.daily.zone=UTC"));
        IdGenerator segment = app.getBean(IdGenerator.class);
        IdGenerator daily = app.getBean("daily", IdGenerator.class);
        SegmentChainId cosId = contestants.cosId("virtual", Apps.COSID_TUNED_STEP);
        StringRedisTemplate redis = app.getBean(StringRedisTemplate.class);
        report.rates(
                "`segment`, 10,000 virtual threads",
                rate(threads, 1000, segment::nextId),
                "CosId, step 1,000,000",
                rate(threads, 1000, cosId::generate),
                0);
        report.rates(
                "`redis-daily`, 10,000 virtual threads",
                rate(threads, 10, daily::nextId),
                "one unsafe `INCR` an id",
                rate(threads, 10, () -> redis.opsForValue().increment("virtual")),
                0);
        contestants.stop();
    }

    private static double rate(int threads, int callsEach, Runnable call) {
        Executor virtual = new VirtualThreadTaskExecutor();
        Runnable calls = () -> {
            for (int i = 0; i < callsEach; i++) {
                call.run();
            }
        };
        return Report.median(DoubleStream.generate(() -> {
                    long start = System.nanoTime();
                    Stream.generate(() -> CompletableFuture.runAsync(calls, virtual))
                            .limit(threads)
                            .toList()
                            .forEach(CompletableFuture::join);
                    return 1e9 * threads * callsEach / (double) (System.nanoTime() - start);
                })
                .limit(7)
                .toArray());
    }
}
