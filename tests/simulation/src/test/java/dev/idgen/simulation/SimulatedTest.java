package dev.idgen.simulation;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.idgen.IdGenerationException;
import dev.idgen.IdGenerator;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

/** Gives each test a deployment with default settings, at noon UTC on 2 January 2027. */
abstract class SimulatedTest {
    final Deployment deployment = new Deployment(1, Instant.parse("2027-01-02T12:00:00Z"));
    final World world = deployment.world;
    final Settings settings = deployment.settings;
    final Logs logs = new Logs();

    @AfterEach
    void endTheWorld() {
        deployment.close();
        logs.close();
    }

    /** Takes ids one by one, with a pause after each. */
    List<Long> take(IdGenerator generator, int count, Duration pause) {
        List<Long> ids = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            ids.add(generator.nextId());
            world.pass(pause);
        }
        return ids;
    }

    /** Takes an id each millisecond until a call fails, and returns the failure. */
    IdGenerationException takeUntilRefused(IdGenerator generator, List<Long> ids) {
        for (int i = 0; i < 1_000_000; i++) {
            try {
                ids.add(generator.nextId());
            } catch (IdGenerationException e) {
                return e;
            }
            world.pass(ofMillis(1));
        }
        throw new AssertionError("The generator never refused");
    }

    /** Calls until one succeeds, and returns how long that took. */
    Duration timeToResume(IdGenerator generator, List<Long> ids) {
        long start = world.now();
        while (catchThrowable(() -> ids.add(generator.nextId())) != null) {
            assertThat(world.since(start)).as("time without service").isLessThan(ofHours(1));
            world.pass(ofMillis(10));
        }
        return world.since(start);
    }

    static void assertRising(List<Long> ids) {
        assertThat(ids).isNotEmpty().isSorted();
        assertUnique(ids);
    }

    static void assertUnique(List<Long> ids) {
        assertThat(ids.size() - new HashSet<>(ids).size()).as("duplicates").isZero();
    }
}
