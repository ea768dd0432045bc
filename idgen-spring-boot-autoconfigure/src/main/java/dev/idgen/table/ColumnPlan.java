package dev.idgen.table;

import dev.idgen.IdFormat;
import dev.idgen.IdRefusedException;
import dev.idgen.core.ManagedGenerator;
import dev.idgen.ledger.LedgerEntry;
import dev.idgen.ledger.LedgerKeys;
import dev.idgen.table.ColumnBinder.Binding;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** Decides where one column's ids start, from its rows and from what the ledger has recorded about it. */
final class ColumnPlan {

    private final StoredColumn stored;
    private final IdColumn column;
    private final ManagedGenerator generator;
    private final ColumnRecords records;
    private final TableSettings settings;

    /** Its note is the signature of the generator that has fed the column, or empty if none of ours does. */
    private final LedgerEntry fedBy;

    ColumnPlan(StoredColumn stored, ManagedGenerator named, ColumnRecords records, TableSettings settings) {
        this.stored = stored;
        this.column = stored.column();
        this.records = records;
        this.settings = settings;
        this.fedBy = records.get(column.key());
        if (named.hasShards() != column.property().hasShardKey()) {
            throw new IdRefusedException(
                    named.hasShards()
                            ? column.property() + " has no shard key, but " + named + " has shards."
                            : column.property() + " has a shard key, but " + named + " has no shards.",
                    "Set both shardBy in @DistributedId and the generator's segment.shards, or neither.");
        }
        this.generator = named.forColumn(column.unqualifiedKey(), stored.capacity());
    }

    Binding aboveFloor() {
        boolean changes = !fedBy.note().equals(generator.signature());
        long floor = changes && !fedBy.note().isEmpty() ? floorLeftByPredecessor() : fedBy.mark();
        if (generator.canRise() && column.type() != ValueType.STRING) {
            floor = Math.max(floor, stored.floor(changes || column.oldCounter() != null));
        } else {
            floor = Math.max(floor, floorReadOnce(changes));
        }
        generator.startAbove(floor, column.property().toString());
        if (changes) {
            records.put(fedBy.next(floor, generator.signature()));
        }
        return new Binding(generator, floor);
    }

    /**
     * Time-based ids cannot be raised, and text is slow to read. So such a column is read again only when its tables
     * change, or its format, under which old text can stand for other numbers.
     */
    private long floorReadOnce(boolean anyway) {
        IdFormat format = column.type() == ValueType.STRING ? generator.format() : IdFormat.PLAIN;
        LedgerEntry reading = records.get(column.key() + ":" + stored.fingerprint(format));
        if (reading.exists() && !anyway) {
            return reading.mark();
        }
        long floor = stored.floor(true);
        records.put(reading.next(floor, ""));
        return floor;
    }

    private long floorLeftByPredecessor() {
        Optional<RollingWindow> window = RollingWindow.ofSignature(fedBy.note());
        if (window.isPresent()) {
            // Instances that still use the window stay below this, so they need not have stopped.
            return window.get().ceiling();
        }
        String change = fedBy.note() + " to " + generator.signature();
        if (!settings.confirms(change)) {
            throw new IdRefusedException(
                    column.property() + " has had its ids from " + fedBy.note() + ", and would now get them from "
                            + generator.signature() + ". Instances that still use the old one could repeat them.",
                    "Stop all old instances, then start with idgen.tables.confirm-change: \"" + change + "\".");
        }
        return records.largestGranted(fedBy.note());
    }

    /** @param onceRecorded takes what has to happen between recording the plan and issuing ids */
    Binding inWindow(Function<RollingWindow, ManagedGenerator> windows, Consumer<Runnable> onceRecorded) {
        Optional<RollingWindow> kept = RollingWindow.ofSignature(fedBy.note()).filter(this::isIntact);
        RollingWindow window = kept.orElseGet(() -> {
            long granted = fedBy.note().isEmpty() ? 0 : records.largestGranted(fedBy.note());
            return RollingWindow.above(Math.max(stored.floor(true), granted), stored, generator.limit());
        });
        ManagedGenerator within = windows.apply(window);
        within.startAbove(window.floor(), column.property().toString());
        if (kept.isEmpty()) {
            records.put(fedBy.next(window.floor(), within.signature()));
        }
        onceRecorded.accept(() -> window.clear(stored));
        return new Binding(within, window.floor());
    }

    /** The old counter runs into the window if nobody moves it for long enough. */
    private boolean isIntact(RollingWindow window) {
        long largest = stored.largest(table -> table.largestIdUpTo(window.ceiling()));
        return largest <= window.floor() || largest <= records.largestGranted(LedgerKeys.SEGMENT + window.name());
    }

    void reportOverlap(Duration timeLimit) {
        if (fedBy.exists() || stored.parts().size() < 2 || column.type() == ValueType.STRING) {
            return;
        }
        try {
            String finding = Overlap.describe(stored.parts(), timeLimit);
            System.getLogger(ColumnPlan.class.getName())
                    .log(
                            Level.WARNING,
                            "The ids in the " + stored.parts().size() + " tables of " + column.property() + " "
                                    + finding);
        } catch (SQLException e) {
            throw StoredColumn.unreadable(column, e);
        }
    }
}
