package dev.idgen.servers;

import java.util.concurrent.Callable;

/** Turns checked exceptions into unchecked ones, since a test can only fail on them. */
final class Unchecked {
    private Unchecked() {}

    static <T> T call(Callable<T> action) {
        try {
            return action.call();
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            throw new IllegalStateException(e);
        }
    }
}
