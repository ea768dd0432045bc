package dev.idgen.servers;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Polls for a state that a server reaches in its own time. */
final class Await {
    static final Duration TIMEOUT = Duration.ofSeconds(90);

    private Await() {}

    /** An {@link IllegalStateException} from the condition means "not yet". */
    static void until(String what, BooleanSupplier condition) {
        long deadline = System.nanoTime() + TIMEOUT.toNanos();
        IllegalStateException last = null;
        while (System.nanoTime() - deadline < 0 && !Thread.currentThread().isInterrupted()) {
            try {
                if (condition.getAsBoolean()) {
                    return;
                }
            } catch (IllegalStateException e) {
                last = e;
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(25));
        }
        throw new IllegalStateException("Gave up waiting for " + what, last);
    }
}
