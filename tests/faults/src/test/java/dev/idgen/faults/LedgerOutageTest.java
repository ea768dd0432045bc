package dev.idgen.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.idgen.IdGenerationException;
import dev.idgen.IdGenerator;
import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import dev.idgen.servers.FaultProxy;
import dev.idgen.servers.Redis;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

/** What 1,000 callers meet when the ledger stays away for longer than the reserve lasts. */
@ExtendWith(OutputCaptureExtension.class)
class LedgerOutageTest {

    private static final int CALLERS = 1000;

    @ParameterizedTest
    @CsvSource({"POSTGRESQL, silent", "MYSQL, silent", "MARIADB, silent", "POSTGRESQL, refusing"})
    void callsFailInTimeAndServiceResumes(Engine engine, String fault, CapturedOutput log) throws Exception {
        Database database = engine.newDatabase();
        String what = fault + " " + engine;
        try (FaultProxy network = FaultProxy.to(database);
                // The default lease would outlast the test.
                App app = Setup.allStrategies(
                                database.through(network), Redis.shared().springProperties())
                        .with("idgen.snowflake.lease=2s")
                        .start()) {
            List<IdGenerator> generators =
                    Strategy.ALL.stream().map(app::generator).toList();
            int logBefore = log.length();
            if (fault.equals("silent")) {
                network.drop();
            } else {
                network.refuse();
            }
            onEach(generators, 1, LedgerOutageTest::spendReserve);

            Duration slowest = onEach(
                    generators,
                    CALLERS / generators.size(),
                    generator -> assertThatExceptionOfType(IdGenerationException.class)
                            .isThrownBy(generator::nextId)
                            .withMessageContaining("ledger"));
            Timing.report(what + ", slowest of " + CALLERS + " failing calls", slowest);
            assertThat(slowest).isLessThan(Timing.TIMEOUT.plus(Timing.SLACK));

            recover(what, network, generators);

            List<String> entries = log.toString()
                    .substring(logBefore)
                    .lines()
                    .filter(line -> line.matches(".* (INFO|WARN|ERROR) .*"))
                    .toList();
            assertThat(entries).hasSizeLessThan(20);
            assertThat(entries)
                    .filteredOn(line -> line.contains("ledger is failing"))
                    .hasSize(1);
        }
    }

    /** The statement's timeout makes the driver send a cancel request, which meets the same silence. */
    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL", "MARIADB"})
    void serviceResumesAfterAStatementWasSwallowed(Engine engine) throws Exception {
        Database database = engine.newDatabase();
        try (FaultProxy network = FaultProxy.to(database);
                App app = Setup.on(database.through(network))
                        .declare("", Strategy.SEGMENT)
                        .start()) {
            IdGenerator generator = app.generator(Strategy.SEGMENT);
            // The pool does not test a connection that has just been used.
            generator.nextIds(5000);
            network.drop();
            spendReserve(generator);
            recover("swallowed statement on " + engine, network, List.of(generator));
        }
    }

    private static void recover(String what, FaultProxy network, List<IdGenerator> generators) throws Exception {
        network.pass();
        Duration recovery = onEach(
                generators,
                1,
                generator -> Timing.patiently()
                        .ignoreException(IdGenerationException.class)
                        .until(() -> generator.nextId() > 0));
        Timing.report(what + ", recovery", recovery);
        assertThat(recovery).isLessThan(Timing.RECOVERY.plus(Timing.SLACK));
    }

    private static void spendReserve(IdGenerator generator) {
        assertThatExceptionOfType(IdGenerationException.class)
                .isThrownBy(() -> Timing.patiently().until(() -> generator.nextIds(500).length == 0));
    }

    /** Returns how long the slowest thread took. */
    private static Duration onEach(List<IdGenerator> generators, int threadsEach, Consumer<IdGenerator> work)
            throws Exception {
        List<Callable<Duration>> calls = new ArrayList<>();
        for (int i = 0; i < threadsEach; i++) {
            generators.forEach(generator -> calls.add(() -> Timing.of(() -> work.accept(generator))));
        }
        return Collections.max(Timing.atOnce(calls));
    }
}
