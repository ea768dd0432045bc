package dev.idgen.autoconfigure;

import dev.idgen.IdGenerationException;
import dev.idgen.IdRefusedException;
import dev.idgen.core.ManagedGenerator;
import dev.idgen.core.Reservations;
import dev.idgen.ledger.Ledger;
import dev.idgen.ledger.LedgerKeys;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.context.SmartLifecycle;

/**
 * Reserves when the application starts, and lets go when it stops. Generators also work before the start and after the
 * stop, for {@code @PostConstruct} and {@code @PreDestroy} methods; what they reserve then is dropped at the next start,
 * because a checkpoint may have cloned it.
 */
final class IdgenLifecycle implements SmartLifecycle, DisposableBean {

    private static final Logger LOG = System.getLogger(IdgenLifecycle.class.getName());
    private static final int LEDGER_ATTEMPTS = 2;

    private final GeneratorRegistry registry;
    private final GeneratorFactory factory;
    private final boolean dryRun;
    private final List<Runnable> tableChecks = new CopyOnWriteArrayList<>();
    private final List<Runnable> finalChecks = new CopyOnWriteArrayList<>();

    private volatile boolean running;

    /** @param dryRun whether to leave the ledger alone until an id is asked for */
    IdgenLifecycle(GeneratorRegistry registry, GeneratorFactory factory, boolean dryRun) {
        this.dryRun = dryRun;
        this.registry = registry;
        this.factory = factory;
    }

    /** Adds a check of the application's tables, to run at each start before anything is reserved. */
    void beforeReserving(Runnable tableCheck) {
        tableChecks.add(tableCheck);
    }

    /** Adds a check that needs to know all the tables. */
    void afterTableChecks(Runnable check) {
        finalChecks.add(check);
    }

    void checkTables() {
        tableChecks.forEach(Runnable::run);
    }

    @Override
    public void start() {
        dropAll();
        factory.ledgerInUse().filter(ledger -> !dryRun).ifPresent(this::greet);
        checkTables();
        finalChecks.forEach(Runnable::run);
        if (factory.ledgerInUse().isPresent() && !dryRun) {
            Reservations reservations = factory.reservations();
            List<CompletableFuture<?>> reserving = onAll(ManagedGenerator::start);
            for (CompletableFuture<?> reserved : reserving) {
                reservations.result(reserved, reservations.startUpDeadline(), "The start-up");
            }
        }
        running = true;
    }

    private void greet(Ledger ledger) {
        Reservations reservations = factory.reservations();
        for (int attempt = 1; ; attempt++) {
            try {
                reservations.result(
                        reservations.call(same -> same.read(LedgerKeys.ID)),
                        reservations.startUpDeadline(),
                        "Reaching the ledger");
                LOG.log(Level.INFO, "Ids are reserved in " + ledger + ".");
                return;
            } catch (IdRefusedException e) {
                throw e;
            } catch (IdGenerationException e) {
                if (attempt == LEDGER_ATTEMPTS) {
                    throw new IdRefusedException(
                            String.valueOf(e.getMessage()),
                            "Check that its server is up, and the idgen.ledger.* settings.",
                            e);
                }
            }
        }
    }

    @Override
    public void stop() {
        running = false;
        dropAll();
        factory.disconnect();
    }

    @Override
    public void destroy() {
        dropAll();
        factory.close();
    }

    private void dropAll() {
        if (factory.ledgerInUse().isPresent()) {
            Reservations reservations = factory.reservations();
            long deadline = reservations.deadline();
            // A worker id that is not handed back in time comes free when its lease ends.
            onAll(ManagedGenerator::drop).forEach(handedBack -> reservations.await(handedBack, deadline));
        }
    }

    private List<CompletableFuture<?>> onAll(Function<ManagedGenerator, CompletableFuture<?>> action) {
        return registry.all().stream().map(action).toList();
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    /** After Redis has started, and before web servers and listeners; so it stops once their requests have drained. */
    @Override
    public int getPhase() {
        return 1;
    }
}
