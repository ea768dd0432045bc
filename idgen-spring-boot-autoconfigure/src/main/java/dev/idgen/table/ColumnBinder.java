package dev.idgen.table;

import dev.idgen.IdFormat;
import dev.idgen.IdGenerator;
import dev.idgen.IdRefusedException;
import dev.idgen.core.ManagedGenerator;
import dev.idgen.core.Reservations;
import dev.idgen.daily.DailyKeys;
import dev.idgen.ledger.Ledger;
import dev.idgen.ledger.LedgerEntry;
import dev.idgen.ledger.LedgerKeys;
import dev.idgen.snowflake.Snowflake;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Starts each column's generator above the column's existing ids, and records in the ledger which one feeds it. */
public final class ColumnBinder {

    public record Request(IdColumn column, IdGenerator generator) {}

    /** @param generator the one that this column has to use from now on */
    public record Binding(IdGenerator generator, long floor) {}

    /** @param onceRecorded what has to happen between recording the plan and issuing ids */
    private record Plan(Binding binding, @Nullable LedgerEntry record, Runnable onceRecorded) {}

    private static final Logger LOG = System.getLogger(ColumnBinder.class.getName());

    private final Supplier<Reservations> reservations;
    private final TableSettings settings;
    private final Function<RollingWindow, ManagedGenerator> windows;
    private final Duration overlapTimeLimit;

    /** @param overlapTimeLimit how long to compare the ids in the parts of one table */
    public ColumnBinder(
            Supplier<Reservations> reservations,
            TableSettings settings,
            Function<RollingWindow, ManagedGenerator> windows,
            Duration overlapTimeLimit) {
        this.reservations = reservations;
        this.settings = settings;
        this.windows = windows;
        this.overlapTimeLimit = overlapTimeLimit;
    }

    /**
     * Returns a binding for each request, in order. Nothing is recorded unless every column passes.
     *
     * @param source leads to the tables; null if none leads to them all
     */
    public List<Binding> bind(List<Request> requests, @Nullable DataSource source) {
        Map<String, LedgerEntry> recorded = new HashMap<>();
        if (requests.stream().anyMatch(request -> request.generator() instanceof ManagedGenerator)) {
            ask(ledger -> ledger.list(LedgerKeys.COLUMN)).forEach(row -> recorded.put(row.key(), row));
        }
        try (Tables tables = new Tables(source, settings)) {
            List<Plan> plans = new ArrayList<>();
            for (Request request : requests) {
                String key = LedgerKeys.COLUMN + request.column().key();
                Plan plan = plan(request, recorded.getOrDefault(key, LedgerEntry.absent(key)), tables);
                plans.add(plan);
                if (plan.record() != null) {
                    recorded.put(key, plan.record());
                }
            }
            if (plans.stream().map(Plan::record).allMatch(row -> row == null || ask(ledger -> ledger.write(row)))) {
                plans.forEach(plan -> plan.onceRecorded().run());
                return plans.stream().map(Plan::binding).toList();
            }
        }
        // Another instance recorded a column first, perhaps with another generator.
        return bind(requests, source);
    }

    private Plan plan(Request request, LedgerEntry recorded, Tables tables) {
        IdColumn column = request.column();
        if (!(request.generator() instanceof ManagedGenerator named)) {
            return new Plan(new Binding(request.generator(), 0), null, () -> {});
        }
        if (named.hasShards() != column.property().hasShardKey()) {
            throw new IdRefusedException(
                    column.property()
                            + (named.hasShards() ? " has no shard key, but " : " has a shard key, but ")
                            + named
                            + (named.hasShards() ? " has shards." : " has no shards."),
                    "Set both shardBy in @DistributedId and the generator's segment.shards, or neither.");
        }
        IdFormat format = column.type() == ValueType.STRING ? named.format() : IdFormat.PLAIN;
        StoredColumn stored = tables.find(column, format);
        ManagedGenerator generator = named.forColumn(column.key(), stored.capacity());
        if (!recorded.exists()) {
            reportOverlap(stored);
        }
        if (settings.rolling() && column.oldCounter() != null) {
            return planWindow(stored, generator.limit(), recorded);
        }
        // Under another format, old text can stand for other numbers, so the column is read again.
        String note = generator.signature() + (format.equals(IdFormat.PLAIN) ? "" : " " + describe(format));
        boolean isNew = !recorded.note().equals(note);
        long floor = recorded.mark();
        if (recorded.exists() && !signature(recorded).equals(generator.signature())) {
            requireConfirmation(column, signature(recorded), generator.signature());
            floor = RollingWindow.ofSignature(signature(recorded))
                    .map(RollingWindow::ceiling)
                    .orElseGet(() -> largestGranted(signature(recorded)));
        }
        // Time-based ids cannot be raised, and text is slow to read, so those are read only once.
        if (isNew || (generator.canRise() && column.type() != ValueType.STRING)) {
            floor = Math.max(floor, stored.floor(isNew || column.oldCounter() != null));
        }
        generator.startAbove(floor, column.property().toString());
        return new Plan(new Binding(generator, floor), isNew ? recorded.next(floor, note) : null, () -> {});
    }

    private Plan planWindow(StoredColumn stored, long limit, LedgerEntry recorded) {
        Optional<RollingWindow> kept =
                RollingWindow.ofSignature(signature(recorded)).filter(window -> isIntact(window, stored));
        RollingWindow window = kept.orElseGet(() -> {
            long granted = recorded.exists() ? largestGranted(signature(recorded)) : 0;
            return RollingWindow.above(Math.max(stored.floor(true), granted), stored, limit);
        });
        ManagedGenerator generator = windows.apply(window);
        generator.startAbove(window.floor(), stored.column().property().toString());
        return new Plan(
                new Binding(generator, window.floor()),
                kept.isPresent() ? null : recorded.next(window.floor(), generator.signature()),
                () -> window.clear(stored));
    }

    /** The old counter runs into the window if nobody moves it for long enough. */
    private boolean isIntact(RollingWindow window, StoredColumn stored) {
        long largest = stored.largest(table -> table.largestIdUpTo(window.ceiling()));
        return largest <= window.floor() || largest <= largestGranted(LedgerKeys.SEGMENT + window.name());
    }

    private void reportOverlap(StoredColumn stored) {
        if (stored.parts().size() > 1 && stored.column().type() != ValueType.STRING) {
            try {
                LOG.log(
                        Level.WARNING,
                        "The ids in the " + stored.parts().size() + " tables of "
                                + stored.column().property() + " "
                                + Overlap.describe(stored.parts(), overlapTimeLimit));
            } catch (SQLException e) {
                throw StoredColumn.unreadable(stored.column(), e);
            }
        }
    }

    private static String describe(IdFormat format) {
        return format.encoding() + " " + format.padding() + " " + format.prefix();
    }

    private static String signature(LedgerEntry recorded) {
        return recorded.note().split(" ", 2)[0];
    }

    private void requireConfirmation(IdColumn column, String old, String next) {
        String change = old + " to " + next;
        // Instances that still use a rolling window stay below its ceiling, which is the next floor.
        if (RollingWindow.ofSignature(old).isEmpty() && !settings.confirms(change)) {
            throw new IdRefusedException(
                    column.property() + " has had its ids from " + old + ", and would now get them from " + next
                            + ". Instances that still use the old one could repeat them.",
                    "Stop all old instances, then start with idgen.tables.confirm-change: \"" + change + "\".");
        }
    }

    private long largestGranted(String old) {
        return ask(ledger -> old.equals(Snowflake.SIGNATURE)
                ? Snowflake.largestGranted(ledger)
                : old.startsWith(LedgerKeys.DAILY)
                        ? DailyKeys.largestGranted(ledger, old)
                        : ledger.read(old).mark());
    }

    private <T> T ask(Function<Ledger, T> question) {
        Reservations ledger = reservations.get();
        return ledger.result(ledger.call(question), ledger.startUpDeadline(), "Checking the tables");
    }
}
