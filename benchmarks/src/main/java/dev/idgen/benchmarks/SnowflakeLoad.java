package dev.idgen.benchmarks;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import cn.hutool.core.lang.Snowflake;
import com.baomidou.mybatisplus.core.toolkit.Sequence;
import dev.idgen.IdGenerator;
import dev.idgen.servers.Engine;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import java.util.stream.DoubleStream;
import me.ahoo.cosid.snowflake.MillisecondSnowflakeId;
import org.springframework.context.ConfigurableApplicationContext;

/** Snowflake ids depend on the time that has passed, so these runs rest or saturate on purpose instead of using JMH. */
final class SnowflakeLoad {

    private record Run(double rate, double cpuPercent) {}

    private record Peer(String name, LongSupplier generator, double burst) {}

    private SnowflakeLoad() {}

    static void compare(Report report) {
        int million = report.size(1_000_000, 1000);
        Peer best = Map.<String, LongSupplier>of(
                        "CosId", new MillisecondSnowflakeId(1)::generate,
                        "Hutool", new Snowflake(1, 1)::nextId,
                        "MyBatis-Plus", new Sequence(1, 1)::nextId)
                .entrySet()
                .stream()
                .map(peer -> new Peer(peer.getKey(), peer.getValue(), burst(peer.getValue(), million)))
                .max(Comparator.comparingDouble(Peer::burst))
                .orElseThrow();
        try (ConfigurableApplicationContext app =
                Apps.start(Engine.MARIADB.newDatabase(), "idgen.strategy=snowflake")) {
            LongSupplier ours = app.getBean(IdGenerator.class)::nextId;
            String peer = "the best of CosId, Hutool, MyBatis-Plus";
            report.rates("`snowflake`, a burst of 1 million", burst(ours, million), peer, best.burst(), 5);
            // The first run uses up the second that a burst may borrow.
            run(ours, 8 * million);
            Run sustained = run(ours, 20 * million);
            Run theirs = run(best.generator(), 20 * million);
            report.rates("`snowflake`, sustained", sustained.rate(), "the layout's limit", 4_096_000, 0);
            report.costs("`snowflake`, sustained: CPU", sustained.cpuPercent(), peer, theirs.cpuPercent(), "%", 2);
        }
    }

    private static double burst(LongSupplier generator, int count) {
        return Report.median(DoubleStream.generate(() -> {
                    LockSupport.parkNanos(MILLISECONDS.toNanos(count / 3000));
                    return run(generator, count).rate();
                })
                .limit(7)
                .toArray());
    }

    private static Run run(LongSupplier generator, int count) {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long cpu = threads.getCurrentThreadCpuTime();
        long start = System.nanoTime();
        long last = 0;
        for (int i = 0; i < count; i++) {
            long id = generator.getAsLong();
            if (id <= last) {
                throw new IllegalStateException("The ids do not rise");
            }
            last = id;
        }
        double nanos = (double) (System.nanoTime() - start);
        return new Run(count * 1e9 / nanos, (threads.getCurrentThreadCpuTime() - cpu) * 100.0 / nanos);
    }
}
