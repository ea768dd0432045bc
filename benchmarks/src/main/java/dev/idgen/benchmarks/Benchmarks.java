package dev.idgen.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs the named sections, or all, and prints one table of ratios. */
public final class Benchmarks {

    interface Section {
        void run(Report report) throws Exception;
    }

    private static final Map<String, Section> SECTIONS = new LinkedHashMap<>();

    static {
        SECTIONS.put("segment", SegmentBench::compare);
        SECTIONS.put("text", TextBench::compare);
        SECTIONS.put("names", NamesBench::compare);
        SECTIONS.put("steady", SteadyLoad::compare);
        SECTIONS.put("snowflake", SnowflakeLoad::compare);
        SECTIONS.put("daily", DailyBench::compare);
        SECTIONS.put("virtual", VirtualThreads::compare);
        SECTIONS.put("inserts", JpaInserts::compare);
        SECTIONS.put("stacks", StackInserts::compare);
        SECTIONS.put("web", WebBench::compare);
        SECTIONS.put("start-up", StartUp::compare);
        SECTIONS.put("keys", KeyCost::compare);
    }

    private Benchmarks() {}

    public static void main(String[] names) throws Exception {
        if (!SECTIONS.keySet().containsAll(List.of(names))) {
            throw new IllegalArgumentException("The sections are " + SECTIONS.keySet());
        }
        Report report = run(false, List.of(names));
        System.out.println(
                "\nJava " + Runtime.version() + ", " + Runtime.getRuntime().availableProcessors() + " cores\n");
        System.out.println(report.table());
        Files.writeString(Path.of("performance.svg"), Chart.of(report.rows()));
        // CosId's prefetch threads would keep the JVM alive.
        System.exit(0);
    }

    static Report run(boolean smoke, List<String> names) throws Exception {
        Report report = new Report(smoke);
        for (Map.Entry<String, Section> section : SECTIONS.entrySet()) {
            if (names.isEmpty() || names.contains(section.getKey())) {
                section.getValue().run(report);
            }
        }
        return report;
    }
}
