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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Starts each column's generator above the column's existing ids, and records in the ledger which one feeds it. */
public final class ColumnBinder {

    public record Request(IdColumn column, IdGenerator generator) {}

    /** @param generator the one that this column has to use from now on */
    public record Binding(IdGenerator generator, long floor) {}

    private record Plan(Binding binding, @Nullable LedgerEntry record) {}

    private final Supplier<Reservations> reservations;
    private final TableSettings settings;

    public ColumnBinder(Supplier<Reservations> reservations, TableSettings settings) {
        this.reservations = reservations;
        this.settings = settings;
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
        List<Plan> plans = new ArrayList<>();
        try (Tables tables = new Tables(source, settings)) {
            for (Request request : requests) {
                String key = LedgerKeys.COLUMN + request.column().key();
                Plan plan = request.generator() instanceof ManagedGenerator managed
                        ? plan(request.column(), managed, recorded.getOrDefault(key, LedgerEntry.absent(key)), tables)
                        : new Plan(new Binding(request.generator(), 0), null);
                plans.add(plan);
                if (plan.record() != null) {
                    recorded.put(key, plan.record());
                }
            }
        }
        boolean lostARace = false;
        for (Plan plan : plans) {
            LedgerEntry record = plan.record();
            lostARace |= record != null && !ask(ledger -> ledger.write(record));
        }
        // Another instance recorded a column first, perhaps with another generator.
        return lostARace
                ? bind(requests, source)
                : plans.stream().map(Plan::binding).toList();
    }

    private Plan plan(IdColumn column, ManagedGenerator named, LedgerEntry recorded, Tables tables) {
        if (named.hasShards() != column.property().hasShardKey()) {
            throw new IdRefusedException(
                    column.property()
                            + (named.hasShards() ? " has no shard key, but " : " has a shard key, but ")
                            + named
                            + (named.hasShards() ? " has shards." : " has no shards."),
                    "Set both shardBy in @DistributedId and the generator's segment.shards, or neither.");
        }
        IdFormat format = column.type() == ValueType.STRING ? named.format() : IdFormat.PLAIN;
        ManagedGenerator generator = named.forColumn(column.key(), tables.capacity(column, format));
        // Under another format, old text can stand for other numbers, so the column is read again.
        String note = generator.signature() + (format.equals(IdFormat.PLAIN) ? "" : " " + describe(format));
        boolean isNew = !recorded.note().equals(note);
        long floor = isNew ? floorLeftByPredecessor(column, recorded, generator) : recorded.mark();
        // Time-based ids cannot be raised, and text is slow to read, so those are read only once.
        if (isNew || (generator.canRise() && column.type() != ValueType.STRING)) {
            floor = Math.max(floor, tables.floor(column, format, isNew || column.oldCounter() != null));
        }
        generator.startAbove(floor, column.property().toString());
        return new Plan(new Binding(generator, floor), isNew ? recorded.next(floor, note) : null);
    }

    private static String describe(IdFormat format) {
        return format.encoding() + " " + format.padding() + " " + format.prefix();
    }

    private long floorLeftByPredecessor(IdColumn column, LedgerEntry recorded, ManagedGenerator generator) {
        String old = recorded.note().split(" ", 2)[0];
        if (!recorded.exists() || old.equals(generator.signature())) {
            return 0;
        }
        String change = TableSettings.change(old, generator.signature());
        if (!settings.confirms(change)) {
            throw new IdRefusedException(
                    column.property() + " has had its ids from " + old + ", and would now get them from "
                            + generator.signature() + ". Instances that still use the old one could repeat them.",
                    "Stop all old instances, then start with idgen.tables.confirm-change: \"" + change + "\".");
        }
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
