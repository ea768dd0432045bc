package dev.idgen.servers;

import org.jspecify.annotations.Nullable;

/** Holds {@link Redis#shared}. A static initializer would turn a skipped test into an error. */
final class SharedRedis {
    private static @Nullable Redis instance;

    private SharedRedis() {}

    static synchronized Redis get() {
        if (instance == null) {
            instance = Containers.available() ? Containers.redis() : RedisServer.startWith();
        }
        return instance;
    }
}
