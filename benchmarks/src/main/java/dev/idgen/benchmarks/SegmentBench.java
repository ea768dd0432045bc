package dev.idgen.benchmarks;

import dev.idgen.IdGenerator;
import java.util.concurrent.atomic.AtomicLong;
import me.ahoo.cosid.segment.SegmentChainId;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.runner.RunnerException;

public class SegmentBench extends Contestants {

    @Param("1000")
    public int count;

    private final IdGenerator idgen = idgen().getBean(IdGenerator.class);
    private final SegmentChainId tuned = cosId("tuned", Apps.COSID_TUNED_STEP);
    private final SegmentChainId plain = cosId("plain", Apps.COSID_DEFAULT_STEP);
    private final AtomicLong counter = new AtomicLong();

    static void compare(Report report) throws RunnerException {
        Jmh one = Jmh.run(report, SegmentBench.class, "ours|cosIdTuned|cosIdDefault|atomicLong", 1);
        String work = "`segment` `nextId()`, ";
        report.rates(work + "1 thread", one.rate("ours"), "CosId, step 1,000,000", one.rate("cosIdTuned"), 2);
        report.rates("The same", one.rate("ours"), "CosId, default step", one.rate("cosIdDefault"), 0);
        report.rates("The same", one.rate("ours"), "the limit: `AtomicLong`", one.rate("atomicLong"), 0);
        report.note("The same, allocation", bytes(one, "ours"), "CosId, step 1,000,000", bytes(one, "cosIdTuned"));
        for (int threads : new int[] {2, 64}) {
            Jmh many = Jmh.run(report, SegmentBench.class, "ours|cosIdTuned|atomicLong", threads);
            report.rates(
                    work + threads + " threads",
                    many.rate("ours"),
                    "CosId, step 1,000,000",
                    many.rate("cosIdTuned"),
                    threads == 2 ? 2 : 0);
            report.rates("The same", many.rate("ours"), "the limit: `AtomicLong`", many.rate("atomicLong"), 0);
        }
        for (int count : new int[] {3, 1000, 100_000}) {
            Jmh batch = Jmh.run(report, SegmentBench.class, "oursBatch|cosIdLoop", 1, "count", "" + count);
            report.rates(
                    "`segment` `nextIds(" + count + ")`, ids",
                    batch.rate("oursBatch") * count,
                    "a loop over tuned CosId",
                    batch.rate("cosIdLoop") * count,
                    count == 1000 ? 5 : 0);
        }
    }

    private static String bytes(Jmh results, String method) {
        return Math.round(results.bytesPerCall(method) * 100) / 100.0 + " B a call";
    }

    @Benchmark
    public long ours() {
        return idgen.nextId();
    }

    @Benchmark
    public long cosIdTuned() {
        return tuned.generate();
    }

    @Benchmark
    public long cosIdDefault() {
        return plain.generate();
    }

    @Benchmark
    public long atomicLong() {
        return counter.incrementAndGet();
    }

    @Benchmark
    public long[] oursBatch() {
        return idgen.nextIds(count);
    }

    @Benchmark
    public long[] cosIdLoop() {
        long[] ids = new long[count];
        for (int i = 0; i < ids.length; i++) {
            ids[i] = tuned.generate();
        }
        return ids;
    }
}
