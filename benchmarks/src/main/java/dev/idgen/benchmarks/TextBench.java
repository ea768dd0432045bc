package dev.idgen.benchmarks;

import dev.idgen.IdGenerator;
import java.util.concurrent.atomic.AtomicLong;
import me.ahoo.cosid.IdConverter;
import me.ahoo.cosid.StringIdGeneratorDecorator;
import me.ahoo.cosid.converter.PrefixIdConverter;
import me.ahoo.cosid.converter.Radix62IdConverter;
import me.ahoo.cosid.converter.ToStringIdConverter;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.runner.RunnerException;

@SuppressWarnings("NullAway.Init")
public class TextBench extends Contestants {

    public enum Style {
        DECIMAL("plain decimal", ToStringIdConverter.INSTANCE),
        PADDED(
                "prefix and 12 digits",
                new PrefixIdConverter("ORD", new ToStringIdConverter(true, 12)),
                "idgen.format.prefix=ORD",
                "idgen.format.padding=12"),
        BASE62(
                "11 base62 digits",
                Radix62IdConverter.PAD_START,
                "idgen.format.encoding=base62",
                "idgen.format.padding=11");

        private final String label;

        @SuppressWarnings("ImmutableEnumChecker")
        private final IdConverter converter;

        private final String settings;

        Style(String label, IdConverter converter, String... settings) {
            this.label = label;
            this.converter = converter;
            this.settings = String.join(" ", settings);
        }
    }

    @Param
    public Style style;

    private final AtomicLong counter = new AtomicLong();
    private IdGenerator idgen;
    private StringIdGeneratorDecorator cosId;

    static void compare(Report report) throws RunnerException {
        for (Style style : Style.values()) {
            Jmh run = Jmh.run(report, TextBench.class, "ours|theirs", 1, "style", style.name());
            report.rates(
                    "`nextString()`, " + style.label,
                    run.rate("ours"),
                    "tuned CosId's converter",
                    run.rate("theirs"),
                    2);
            if (style == Style.DECIMAL) {
                double limit = Jmh.run(report, TextBench.class, "limit", 1, "style", style.name())
                        .rate("limit");
                report.rates("The same", run.rate("ours"), "the limit: an atomic add and a new `String`", limit, 0);
            }
        }
    }

    @Setup
    public void start() {
        idgen = idgen(style.settings.split(" ", -1)).getBean(IdGenerator.class);
        cosId = new StringIdGeneratorDecorator(cosId("text", Apps.COSID_TUNED_STEP), style.converter);
    }

    @Benchmark
    public String ours() {
        return idgen.nextString();
    }

    @Benchmark
    public String limit() {
        return "12345678" + (char) ('0' + (counter.incrementAndGet() & 7));
    }

    @Benchmark
    public String theirs() {
        return cosId.generateAsString();
    }
}
