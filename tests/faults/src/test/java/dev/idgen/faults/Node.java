package dev.idgen.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** An application in a JVM of its own, which takes ids all the time and can be paused and killed. */
final class Node implements AutoCloseable {

    private final Path log;
    private final Map<Strategy, List<Tape>> tapes;
    private final Process process;
    private boolean wasPaused;

    Node(Path parent, Setup setup, int largestBatch) throws IOException {
        Path directory = Files.createTempDirectory(parent, "node-");
        log = directory.resolve("log");
        tapes = NodeMain.tapes(directory, setup);
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx256m",
                "-cp",
                System.getProperty("java.class.path"),
                NodeMain.class.getName(),
                directory.toString(),
                Integer.toString(largestBatch)));
        command.addAll(setup.properties());
        process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }

    List<Tape> tapes(Strategy strategy) {
        return tapes.get(strategy);
    }

    Stream<Tape> tapes() {
        return tapes.values().stream().flatMap(List::stream);
    }

    /** Waits until every thread has got this many more ids. */
    void awaitIds(int more) {
        Map<Tape, Integer> before = new HashMap<>();
        tapes().forEach(tape -> before.put(tape, tape.count()));
        Timing.patiently()
                .failFast(() -> assertThat(process.isAlive()).as(this::log).isTrue())
                .untilAsserted(() -> before.forEach(
                        (tape, count) -> assertThat(tape.count()).as(this::log).isGreaterThanOrEqualTo(count + more)));
    }

    /** Sends SIGSTOP. SIGCONT follows when the result is closed, or when this JVM dies. */
    AutoCloseable pause() throws IOException {
        wasPaused = true;
        Process pauser = new ProcessBuilder(
                        "sh",
                        "-c",
                        "trap '' HUP INT TERM; kill -s STOP $0; read -r _; kill -s CONT $0",
                        Long.toString(process.pid()))
                .start();
        return () -> {
            pauser.getOutputStream().close();
            pauser.waitFor();
        };
    }

    boolean wasPaused() {
        return wasPaused;
    }

    String log() {
        try {
            return Files.readString(log);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Sends SIGKILL. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
