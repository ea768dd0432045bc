package dev.idgen.benchmarks;

import dev.idgen.IdGenerators;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import me.ahoo.cosid.provider.DefaultIdGeneratorProvider;
import me.ahoo.cosid.provider.IdGeneratorProvider;
import me.ahoo.cosid.segment.SegmentChainId;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.runner.RunnerException;

@SuppressWarnings("NullAway.Init")
public class NamesBench extends Contestants {

    @Param("1")
    public int count;

    private final IdGeneratorProvider cosId = new DefaultIdGeneratorProvider();
    private IdGenerators idgen;
    private String[] names;
    private int next;

    static void compare(Report report) throws RunnerException {
        for (int count : new int[] {1, report.size(1000, 3)}) {
            Jmh run = Jmh.run(report, NamesBench.class, "ours|theirs", 1, "count", "" + count);
            report.rates(
                    "`get(name).nextId()`, names: " + count,
                    run.rate("ours"),
                    "tuned CosId's provider",
                    run.rate("theirs"),
                    0);
        }
    }

    @Setup
    public void start() {
        names = IntStream.range(0, count).mapToObj(i -> "table-" + i).toArray(String[]::new);
        idgen = idgen(Stream.of(names)
                        .map(name -> "idgen.generators." + name + ".strategy=segment")
                        .toArray(String[]::new))
                .getBean(IdGenerators.class);
        for (String name : names) {
            cosId.set(name, cosId(name, Apps.COSID_TUNED_STEP));
        }
    }

    private String name() {
        next = next + 1 == names.length ? 0 : next + 1;
        return names[next];
    }

    @Benchmark
    public long ours() {
        return idgen.get(name()).nextId();
    }

    @Benchmark
    public long theirs() {
        return cosId.getRequired(name(), SegmentChainId.class).generate();
    }
}
