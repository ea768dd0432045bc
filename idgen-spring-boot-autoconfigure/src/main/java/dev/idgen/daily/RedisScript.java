package dev.idgen.daily;

import java.util.concurrent.CompletableFuture;

/** Runs {@code numbers.lua} on the Redis that holds a key. */
public interface RedisScript {

    /** Sends the script without blocking. The reply may never come, and the script may run more than once. */
    CompletableFuture<String> run(String key, String... arguments);

    /** Gives up connections, as the application stops. A later call takes them again. */
    void disconnect();
}
