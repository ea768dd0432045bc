package dev.idgen.servers;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Closes a group of servers together. */
final class Owner implements AutoCloseable {
    private final List<AutoCloseable> owned = new ArrayList<>();

    /** Runs a set-up, and closes what it started if it fails, since the caller then gets nothing to close. */
    static <T> T build(Function<Owner, T> setUp) {
        Owner owner = new Owner();
        try {
            return setUp.apply(owner);
        } catch (RuntimeException e) {
            owner.close();
            throw e;
        }
    }

    synchronized <T extends AutoCloseable> T own(T resource) {
        owned.add(0, resource);
        return resource;
    }

    @Override
    public synchronized void close() {
        while (!owned.isEmpty()) {
            Unchecked.call(() -> {
                owned.remove(0).close();
                return this;
            });
        }
    }
}
