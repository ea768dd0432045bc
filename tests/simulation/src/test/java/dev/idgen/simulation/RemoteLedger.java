package dev.idgen.simulation;

import static java.time.Duration.ofSeconds;

import dev.idgen.ledger.Ledger;
import dev.idgen.ledger.LedgerEntry;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** The ledger as one host sees it. */
record RemoteLedger(Ledger server, Host host, Wire wire, boolean advancesInOneStep) implements Ledger {
    private static final Duration NETWORK_TIMEOUT = ofSeconds(3);

    private <T> T call(Supplier<T> request) {
        CompletableFuture<T> reply = wire.send(host, request);
        if (!host.await(reply, NETWORK_TIMEOUT.toNanos())) {
            throw new IllegalStateException("Read timed out");
        }
        return reply.join();
    }

    @Override
    public LedgerEntry read(String key) {
        return call(() -> server.read(key));
    }

    @Override
    public List<LedgerEntry> list(String prefix) {
        return call(() -> server.list(prefix));
    }

    @Override
    public boolean write(LedgerEntry entry) {
        return call(() -> server.write(entry));
    }

    @Override
    public long currentTimeMillis() {
        return call(server::currentTimeMillis);
    }

    @Override
    public OptionalLong advance(String key, long floor, long count) {
        return advancesInOneStep
                ? call(() -> server.advance(key, floor, count))
                : Ledger.super.advance(key, floor, count);
    }
}
