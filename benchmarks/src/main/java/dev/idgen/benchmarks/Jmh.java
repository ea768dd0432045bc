package dev.idgen.benchmarks;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** The results of some JMH methods, each run in a JVM of its own. */
record Jmh(Map<String, RunResult> results) {

    /** @param parameter empty, or a name and a value */
    static Jmh run(Report report, Class<?> type, String methods, int threads, String... parameter)
            throws RunnerException {
        TimeValue time = TimeValue.milliseconds(report.size(1000, 10));
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include(type.getName() + "\\.(" + methods + ")$")
                .forks(report.size(1, 0))
                // Otherwise the first touch of fresh heap pages is timed too.
                .jvmArgs("-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch")
                .threads(threads)
                .warmupIterations(report.size(type == DailyBench.class ? 6 : 2, 0))
                .warmupTime(time)
                .measurementIterations(report.size(5, 1))
                .measurementTime(time)
                .addProfiler(GCProfiler.class)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        if (parameter.length > 0) {
            options.param(parameter[0], parameter[1]);
        }
        Map<String, RunResult> results = new HashMap<>();
        new Runner(options.build())
                .run()
                .forEach(result -> results.put(result.getPrimaryResult().getLabel(), result));
        return new Jmh(results);
    }

    /** Returns the median of the iterations, in operations a second. */
    double rate(String method) {
        return result(method).getPrimaryResult().getStatistics().getPercentile(50);
    }

    double bytesPerCall(String method) {
        return Objects.requireNonNull(result(method).getSecondaryResults().get("gc.alloc.rate.norm"))
                .getScore();
    }

    private RunResult result(String method) {
        return Objects.requireNonNull(results.get(method));
    }
}
