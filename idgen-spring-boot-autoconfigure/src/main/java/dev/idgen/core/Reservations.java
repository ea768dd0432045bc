package dev.idgen.core;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.idgen.IdGenerationException;
import dev.idgen.IdRefusedException;
import dev.idgen.ledger.Ledger;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How all generators reach the ledger: on background threads, while callers wait no longer than the timeout. */
public final class Reservations {

    private static final Logger LOG = System.getLogger(Reservations.class.getName());

    private final Ledger ledger;
    private final Scheduler scheduler;
    private final Duration timeout;
    private final Outage outage;
    private final LongAdder calls = new LongAdder();
    private final LongAdder callNanos = new LongAdder();
    private final LongAdder waits = new LongAdder();
    private final LongAdder rollbacks = new LongAdder();

    public Reservations(Ledger ledger, Scheduler scheduler, Duration timeout) {
        this.ledger = ledger;
        this.scheduler = scheduler;
        this.timeout = timeout;
        this.outage = new Outage("The id ledger", "Ids are issued for as long as the reserve lasts.", scheduler);
    }

    /** Runs work against the ledger on a background thread, and so outside the caller's transaction. */
    public <T> CompletableFuture<T> call(Function<Ledger, T> work) {
        return CompletableFuture.supplyAsync(() -> observe(work), scheduler);
    }

    private <T> T observe(Function<Ledger, T> work) {
        long start = scheduler.nanoTime();
        try {
            T result = work.apply(ledger);
            outage.succeeded();
            return result;
        } catch (IdGenerationException answered) {
            throw answered;
        } catch (RuntimeException e) {
            outage.failed(e);
            throw e;
        } finally {
            calls.increment();
            callNanos.add(scheduler.nanoTime() - start);
        }
    }

    /** Returns the time by which a call that starts now has to end. */
    public long deadline() {
        // A little early, since the caller still has to wake up and throw.
        return scheduler.nanoTime() + timeout.toNanos() * 19 / 20;
    }

    /** Returns the time by which a start-up step has to end. It allows for a cold JVM and a first connection. */
    public long startUpDeadline() {
        return deadline() + SECONDS.toNanos(20);
    }

    /** Waits until the future is done or the time has come, and returns whether it is done. */
    public boolean await(CompletableFuture<?> future, long until) {
        if (future.isDone()) {
            return true;
        }
        if (scheduler.isClosed()) {
            throw new IdGenerationException("No id can be issued: the application context is closed.");
        }
        try {
            return scheduler.await(future, until - scheduler.nanoTime());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IdGenerationException("Interrupted while waiting for an id.", e);
        }
    }

    /** Returns the future's result, or throws {@link IdGenerationException} if it fails or misses the deadline. */
    public <T> T result(CompletableFuture<T> future, long deadline, String subject) {
        if (!await(future, deadline)) {
            throw timedOut(subject, null);
        }
        try {
            return future.join();
        } catch (CompletionException e) {
            Throwable cause = Outage.unwrap(e);
            throw cause instanceof IdRefusedException refusal
                    ? new IdRefusedException(refusal.problem(), refusal.fix(), refusal.getCause())
                    : new IdGenerationException(subject + " failed: " + cause.getMessage(), cause);
        }
    }

    public IdGenerationException timedOut(String subject, @Nullable String reason) {
        Throwable cause = outage.cause();
        String why = cause != null
                ? "the ledger is failing: " + cause.getMessage()
                : reason != null ? reason : "the ledger has not answered.";
        return new IdGenerationException(
                subject + " got no id within idgen.timeout (" + timeout.toMillis() + " ms): " + why, cause);
    }

    /** Returns the pause before the next try: from 20 ms up to 1 s, at random so that instances spread out. */
    public long backoffNanos(int failures) {
        long longest = MILLISECONDS.toNanos(Math.min(1000, 20L << Math.min(failures, 6)));
        return scheduler.random().nextLong(longest / 2, longest);
    }

    public void reportRollback(String key, long found, long seen) {
        rollbacks.increment();
        LOG.log(
                Level.ERROR,
                "The id ledger went backwards: " + key + " stands at " + found + ", but " + seen
                        + " was granted before. It is raised again. If the ledger was restored from a backup, raise"
                        + " all marks before new instances start, and check for duplicates.");
    }

    public void countWait() {
        waits.increment();
    }

    public Scheduler scheduler() {
        return scheduler;
    }

    public Duration timeout() {
        return timeout;
    }

    public Outage outage() {
        return outage;
    }

    public long calls() {
        return calls.sum();
    }

    public long callNanos() {
        return callNanos.sum();
    }

    public long waits() {
        return waits.sum();
    }

    public long rollbacks() {
        return rollbacks.sum();
    }
}
