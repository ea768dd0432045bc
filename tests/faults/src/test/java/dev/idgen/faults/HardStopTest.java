package dev.idgen.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An instance is killed, and its successor starts at once. */
class HardStopTest {

    private static final int BATCH = 100;

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"jdbc", "file"})
    void aFixedWorkerIdIsBackWithin15Seconds(String ledger) throws IOException {
        Setup setup = Setup.on(Engine.POSTGRESQL.newDatabase())
                .declare("", Strategy.SNOWFLAKE)
                .with(
                        "idgen.strategy=snowflake",
                        "idgen.snowflake.worker-id=7",
                        "idgen.ledger.type=" + ledger,
                        "idgen.ledger.file.path=" + directory.resolve("ledger"));
        // Loading the classes now keeps a busy machine's time for that out of the measurement.
        setup.start().close();
        List<Tape> tapes = runAndKill(setup).tapes(Strategy.SNOWFLAKE);

        long killed = System.nanoTime();
        try (App successor = setup.start()) {
            Tape tape = new Tape(directory.resolve("successor"));
            tape.record(() -> successor.generator(Strategy.SNOWFLAKE).nextIds(BATCH));
            Duration away = Duration.ofNanos(System.nanoTime() - killed);
            Timing.report("fixed worker id, " + ledger + " ledger, from the kill to the next id", away);
            assertThat(away).isLessThan(Duration.ofSeconds(15));
            assertThat(tapes).allMatch(old -> old.id(old.count() - 1) < tape.id(0));
        }
    }

    @Test
    void h2OnAFileKeepsItsLastGrant() throws IOException {
        // Each batch needs a grant, so the last ones are far younger than H2's write delay.
        Setup setup = Setup.on(new Database("jdbc:h2:file:" + directory.resolve("h2"), "sa", ""))
                .declare("", Strategy.SEGMENT)
                .with("idgen.segment.step=10", "idgen.segment.max-step=10");
        List<Tape> tapes = runAndKill(setup).tapes(Strategy.SEGMENT);
        try (App successor = setup.start()) {
            long next = successor.generator(Strategy.SEGMENT).nextId();
            assertThat(tapes).allMatch(old -> old.id(old.count() - 1) < next);
        }
    }

    private Node runAndKill(Setup setup) throws IOException {
        try (Node node = new Node(directory, setup, BATCH)) {
            node.awaitIds(10 * BATCH);
            return node;
        }
    }
}
