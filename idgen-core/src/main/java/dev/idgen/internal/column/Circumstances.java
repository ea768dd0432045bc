package dev.idgen.internal.column;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * What one round of binding has to know beyond its columns.
 *
 * @param neighbours all columns of the same stack and store, also those that the database still numbers
 * @param tablesAreNew whether the application drops and creates its tables at each start
 * @param readsAll whether rows are known to have come from elsewhere, so that no kept reading counts
 * @param parksNow false while a caller waits, whose own transaction may keep a counter from being moved
 * @param patience how long a move may wait for a busy table, whose other users wait with it
 */
record Circumstances(
        List<IdColumn> neighbours, boolean tablesAreNew, boolean readsAll, boolean parksNow, Duration patience) {

    static final Duration PATIENCE_AT_START = Duration.ofSeconds(5);

    /** Returns the largest id that all properties hold which share a sequence or counter table with the column. */
    long capacityOfCounter(IdColumn column) {
        Optional<OldCounter> counter = column.oldCounter().filter(old -> !(old instanceof OldCounter.Identity));
        return neighbours.stream()
                .filter(other -> counter.isPresent() && other.oldCounter().equals(counter))
                .mapToLong(other -> other.type().capacity())
                .min()
                .orElse(Long.MAX_VALUE);
    }

    Circumstances readingAll() {
        return new Circumstances(neighbours, tablesAreNew, true, parksNow, patience);
    }

    Circumstances withoutParking() {
        return new Circumstances(neighbours, tablesAreNew, readsAll, false, patience);
    }

    Circumstances waitingAtMost(Duration time) {
        return new Circumstances(neighbours, tablesAreNew, readsAll, parksNow, time);
    }
}
