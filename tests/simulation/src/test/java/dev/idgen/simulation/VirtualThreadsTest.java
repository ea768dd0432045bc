package dev.idgen.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class VirtualThreadsTest {
    @ParameterizedTest
    @EnumSource(names = {"SEGMENT", "SNOWFLAKE", "SEGMENT_DAILY"})
    void thousandsOfVirtualThreadsWaitOnOneCarrierAndShareAFewRanges(Strategy strategy, @TempDir Path directory)
            throws Exception {
        Path output = directory.resolve("output");
        Path errors = directory.resolve("errors");
        Process process = new ProcessBuilder(
                        java25().toString(),
                        "-Djdk.virtualThreadScheduler.parallelism=1",
                        "-Djdk.virtualThreadScheduler.maxPoolSize=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        VirtualCallers.class.getName(),
                        strategy.name())
                .redirectOutput(output.toFile())
                .redirectError(errors.toFile())
                .start();
        try {
            assertThat(process.waitFor(1, TimeUnit.MINUTES))
                    .as("finished, with no carrier pinned")
                    .isTrue();
        } finally {
            process.destroyForcibly();
        }
        assertThat(process.exitValue()).as(Files.readString(errors)).isZero();

        String[] figures = Files.readString(output).strip().split(" ", -1);
        System.out.println(strategy + ": ids, ledger calls, reserved: " + Arrays.toString(figures));
        assertThat(Long.parseLong(figures[0])).as("distinct ids").isEqualTo(VirtualCallers.THREADS);
        assertThat(Long.parseLong(figures[1])).as("ledger calls").isLessThan(10);
        assertThat(Long.parseLong(figures[2])).as("ids reserved").isLessThan(25L * VirtualCallers.THREADS);
    }

    private static Path java25() throws IOException {
        Optional<Path> home = Optional.ofNullable(System.getenv("JAVA25_HOME")).map(Path::of);
        Path installed = Path.of("/usr/lib/jvm");
        if (home.isEmpty() && Files.isDirectory(installed)) {
            try (Stream<Path> homes = Files.list(installed)) {
                home = homes.filter(path -> path.getFileName().toString().contains("25"))
                        .filter(path -> Files.isExecutable(path.resolve("bin/java")))
                        .findAny();
            }
        }
        String missing = "No JDK 25 was found. Set JAVA25_HOME.";
        assumeTrue(home.isPresent() || Boolean.parseBoolean(System.getenv("CI")), missing);
        return home.orElseThrow(() -> new AssertionError(missing)).resolve("bin/java");
    }
}
