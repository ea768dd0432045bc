package dev.idgen.internal.generator;

import java.util.concurrent.CompletableFuture;

/** The rows of a column with scopes, which each scope's counter has to start above. */
public interface RowFloors {

    /**
     * Gives the largest id, or 0. It never blocks.
     *
     * @param hasJustBegun whether the period is in its first minute
     */
    CompletableFuture<Long> largestIn(RowQuery query, boolean hasJustBegun);
}
