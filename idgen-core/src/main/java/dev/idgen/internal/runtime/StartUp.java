package dev.idgen.internal.runtime;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.idgen.IdGenerationException;
import dev.idgen.IdRefusedException;
import dev.idgen.internal.generator.ManagedGenerator;
import dev.idgen.internal.input.Problems;
import dev.idgen.internal.ledger.LedgerClient;
import dev.idgen.internal.ledger.LedgerKeys;
import dev.idgen.internal.range.Shortage;
import dev.idgen.internal.scheduling.Deadlines;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/** The steps of a start that wait for the ledger. */
record StartUp(LedgerClient client) {

    static final String CHECK_THE_SERVER = "Check that its server is up, and the idgen.ledger.* settings.";

    private static final Logger LOG = System.getLogger(StartUp.class.getName());
    private static final int LEDGER_ATTEMPTS = 2;
    private static final long FIRST_RANGE_NANOS = SECONDS.toNanos(5);

    void checkLedgerAnswers() {
        for (int attempt = 1; ; attempt++) {
            try {
                client.callAndWait("Reaching the ledger", ledger -> ledger.read(LedgerKeys.ID));
                return;
            } catch (IdRefusedException e) {
                throw e;
            } catch (IdGenerationException e) {
                if (attempt == LEDGER_ATTEMPTS) {
                    throw new IdRefusedException(String.valueOf(e.getMessage()), CHECK_THE_SERVER, e);
                }
            }
        }
    }

    /** Reserves ahead for each generator. A wrong setting stops the start; a generator that is spent or slow does not. */
    void reserve(List<ManagedGenerator> generators) {
        LOG.log(Level.INFO, "Ids are reserved in " + client + ".");
        Deadlines deadlines = client.deadlines();
        long soon = client.scheduler().nanoTime() + FIRST_RANGE_NANOS;
        long late = deadlines.forStartUp();
        Map<ManagedGenerator, CompletableFuture<?>> reserving = new LinkedHashMap<>();
        Problems.forEach(generators, generator -> reserving.put(generator, generator.start()));
        Problems.forEach(generators, generator -> {
            try {
                deadlines.result(
                        Objects.requireNonNull(reserving.get(generator)),
                        generator.waitsForOthersAtStart() ? late : soon,
                        "It");
            } catch (IdGenerationException e) {
                if (e instanceof IdRefusedException && !(e.getCause() instanceof Shortage)) {
                    throw e;
                }
                LOG.log(
                        Level.ERROR,
                        "The application starts, but " + generator + " has no ids for now. " + e.getMessage());
            }
        });
    }
}
