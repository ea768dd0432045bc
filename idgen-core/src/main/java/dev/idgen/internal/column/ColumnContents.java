package dev.idgen.internal.column;

import dev.idgen.IdRefusedException;
import dev.idgen.internal.scheduling.OnDemand;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;

/** The largest ids in a column's rows and counters. Each is read once, when it is first needed. */
final class ColumnContents {

    private final IdColumn column;
    private final StoredColumn stored;
    private final OnDemand<Long> largestRow;
    private final OnDemand<List<StoreCounter>> counters;
    private final Map<Long, Long> largestUpTo = new HashMap<>();

    ColumnContents(IdColumn column, StoredColumn stored) {
        this.column = column;
        this.stored = stored;
        this.largestRow = new OnDemand<>(stored::largestId);
        this.counters = new OnDemand<>(stored::counters);
    }

    long largestRowUpTo(long bound) {
        return largestRow.get() <= bound ? largestRow.get() : largestUpTo.computeIfAbsent(bound, stored::largestIdUpTo);
    }

    /** Returns the largest id in the rows, apart from those in the region. */
    long largestRowOutside(Optional<Region> region) {
        return region.filter(ids -> ids.contains(largestRow.get()))
                .map(ids -> largestRowUpTo(ids.start()))
                .orElseGet(largestRow);
    }

    List<StoreCounter> counters() {
        return counters.get();
    }

    /** Returns the largest id that each counter has given out, as far as the application may read them. */
    LongStream counted() {
        return counters().stream().flatMapToLong(counter -> counter.largestGivenOut().stream());
    }

    /** Returns the largest id that the counters have given out, also to rows that are gone, unless they are parked. */
    long largestCountedOutside(Optional<Region> region) {
        return counted()
                .filter(id -> region.filter(ids -> id == ids.start() || ids.contains(id))
                        .isEmpty())
                .max()
                .orElse(0);
    }

    /** Refuses counters whose values are hidden, since deleted rows may have had ids up to them. */
    void checkCountersAreReadable() {
        List<String> hidden = counters().stream()
                .filter(counter -> counter.largestGivenOut().isEmpty())
                .map(StoreCounter::name)
                .toList();
        if (!hidden.isEmpty()) {
            throw new IdRefusedException(
                    "The application may not read the sequence behind " + column.property() + ".",
                    "Grant it SELECT on " + String.join(", ", hidden) + ", and UPDATE if idgen is to move it.");
        }
    }
}
