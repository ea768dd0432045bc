package dev.idgen.internal.generator;

import java.util.concurrent.CompletableFuture;

/** Holds ids that the ledger has granted. */
public interface Reserves {

    /** Gives up all that is reserved; a later call reserves afresh. The future completes once the ledger knows. */
    CompletableFuture<?> discardReserve();

    /** Like {@link #discardReserve}, and gives back what a short counter has not used. No copy of this process may live on. */
    default CompletableFuture<?> handBack() {
        return discardReserve();
    }
}
