package dev.idgen.benchmarks;

import dev.idgen.IdGenerator;
import dev.idgen.servers.Redis;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.runner.RunnerException;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.ValueOperations;

public class DailyBench extends Contestants {

    private static final String PEER = "one unsafe `INCR` an id";

    private final ConfigurableApplicationContext app = idgen(Apps.join(
            Redis.shared().springProperties(),
            "idgen.strategy=redis-daily",
            "idgen.daily.zone=UTC",
            "idgen.generators.block.daily.local-block=1000",
            "idgen.generators.block.daily.digits=10",
            "idgen.generators.batch.daily.digits=10",
            "idgen.generators.local.strategy=segment-daily",
            "idgen.generators.local.daily.digits=10"));
    private final IdGenerator redis = app.getBean(IdGenerator.class);
    private final IdGenerator block = app.getBean("block", IdGenerator.class);
    private final IdGenerator batch = app.getBean("batch", IdGenerator.class);
    private final IdGenerator local = app.getBean("local", IdGenerator.class);
    private final ValueOperations<String, String> values =
            app.getBean(StringRedisTemplate.class).opsForValue();

    static void compare(Report report) throws RunnerException {
        Jmh one = Jmh.run(report, DailyBench.class, "redisDaily|incr|localBlock|segmentDaily|thousand", 1);
        double incr = one.rate("incr");
        report.rates("`redis-daily`, 1 thread", one.rate("redisDaily"), PEER, incr, 0.8);
        for (int threads : new int[] {16, 64}) {
            Jmh many = Jmh.run(report, DailyBench.class, "redisDaily|incr", threads);
            report.rates(
                    "`redis-daily`, " + threads + " threads",
                    many.rate("redisDaily"),
                    PEER,
                    many.rate("incr"),
                    threads == 16 ? 1 : 2);
        }
        report.rates("`redis-daily`, `local-block: 1000`", one.rate("localBlock"), PEER, incr, 100);
        report.rates("`segment-daily`", one.rate("segmentDaily"), PEER, incr, 100);
        report.rates("`redis-daily` `nextIds(1000)`, calls", one.rate("thousand"), "one round trip: `INCR`", incr, 0);
    }

    @Benchmark
    public long redisDaily() {
        return redis.nextId();
    }

    @Benchmark
    public long localBlock() {
        return block.nextId();
    }

    @Benchmark
    public long segmentDaily() {
        return local.nextId();
    }

    @Benchmark
    public long[] thousand() {
        return batch.nextIds(1000);
    }

    @Benchmark
    public @Nullable Long incr() {
        return values.increment("id:order:20270102");
    }
}
