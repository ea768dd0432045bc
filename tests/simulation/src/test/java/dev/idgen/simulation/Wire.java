package dev.idgen.simulation;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.idgen.IdRefusedException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** The network between one host and one server. */
final class Wire {
    enum State {
        UP,
        /** Fails at once. */
        REFUSING,
        /** Drops every packet. */
        SILENT,
        /** Delivers requests, but no reply. */
        ONE_WAY,
        /** Loses, delays and repeats some requests and replies. */
        FLAKY
    }

    State state = State.UP;
    Duration latency = ofMillis(1);
    long requests;

    private final World world;

    Wire(World world) {
        this.world = world;
    }

    /** Runs the request on the server any number of times, at any later time. The reply may never come. */
    <T> CompletableFuture<T> send(Host from, Supplier<T> request) {
        requests++;
        CompletableFuture<T> reply = new CompletableFuture<>();
        if (state == State.REFUSING) {
            from.schedule(() -> reply.completeExceptionally(new IllegalStateException("Connection refused")), delay());
        } else if (state != State.SILENT && !mishap()) {
            deliver(from, request, reply, delay());
            if (mishap()) {
                deliver(
                        from,
                        request,
                        reply,
                        world.anySize(100_000, ofSeconds(30).toNanos()));
            }
        }
        return reply;
    }

    private <T> void deliver(Host from, Supplier<T> request, CompletableFuture<T> reply, long delay) {
        world.outside.schedule(
                () -> {
                    CompletableFuture<T> result = CompletableFuture.supplyAsync(request, Runnable::run);
                    if (state != State.ONE_WAY && !mishap()) {
                        from.schedule(() -> relay(result, reply), delay());
                    }
                },
                delay);
    }

    private static <T> void relay(CompletableFuture<T> result, CompletableFuture<T> reply) {
        try {
            reply.complete(result.join());
        } catch (CompletionException e) {
            // Anything but a refusal is a fault in the script or the simulation, and fails the test.
            if (!(e.getCause() instanceof IdRefusedException)) {
                throw e;
            }
            reply.completeExceptionally(e);
        }
    }

    private long delay() {
        long usual = latency.toNanos() / 2;
        return mishap()
                ? world.anySize(usual, ofSeconds(30).toNanos())
                : world.random.nextLong(usual / 2, usual * 3 / 2);
    }

    private boolean mishap() {
        return state == State.FLAKY && world.chance(0.1);
    }
}
