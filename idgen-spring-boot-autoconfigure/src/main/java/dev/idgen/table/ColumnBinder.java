package dev.idgen.table;

import dev.idgen.IdGenerator;
import dev.idgen.IdRefusedException;
import dev.idgen.core.ManagedGenerator;
import dev.idgen.core.Reservations;
import dev.idgen.ledger.LedgerEntry;
import java.time.Duration;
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
     * Binds each column whose table is there. Nothing is recorded unless they all pass.
     *
     * @param source leads to the tables; if it is null, the settings have to say what is in them
     */
    public Map<IdColumn, Binding> bind(List<Request> requests, @Nullable DataSource source) {
        ColumnRecords records = new ColumnRecords(reservations);
        Map<IdColumn, Binding> bindings = new HashMap<>();
        List<Runnable> onceRecorded = new ArrayList<>();
        try (Tables tables = new Tables(source, settings)) {
            for (Request request : requests) {
                IdColumn column = request.column();
                if (!(request.generator() instanceof ManagedGenerator named)) {
                    bindings.put(column, new Binding(request.generator(), 0));
                    continue;
                }
                tables.find(column, named.format()).ifPresent(stored -> {
                    ColumnPlan plan = new ColumnPlan(stored, named, records, settings);
                    plan.reportOverlap(overlapTimeLimit);
                    boolean rolling = settings.rolling() && column.oldCounter() != null;
                    bindings.put(column, rolling ? plan.inWindow(windows, onceRecorded::add) : plan.aboveFloor());
                });
            }
            if (records.commit()) {
                onceRecorded.forEach(Runnable::run);
                return bindings;
            }
        }
        // Another instance recorded a column first, perhaps with another generator.
        return bind(requests, source);
    }

    /**
     * Refuses to let the database's own counters feed columns that idgen has been feeding: they stand below or among its
     * ids. A rolling takeover has moved them clear.
     */
    public void leaveToDatabase(List<String> columnKeys) {
        ColumnRecords records = new ColumnRecords(reservations);
        for (String key : columnKeys) {
            LedgerEntry fedBy = records.get(key);
            if (fedBy.note().isEmpty()
                    || RollingWindow.ofSignature(fedBy.note()).isPresent()) {
                continue;
            }
            String change = fedBy.note() + " to database";
            if (!settings.confirms(change)) {
                throw new IdRefusedException(
                        key + " has had its ids from " + fedBy.note() + ", and its @GeneratedValue would repeat them.",
                        "Take it over again with idgen.jpa.takeover. To go back, deploy the mode rolling first; or stop"
                                + " all instances, move its counter above its ids, and start with"
                                + " idgen.tables.confirm-change: \"" + change + "\".");
            }
            records.put(fedBy.next(fedBy.mark(), ""));
        }
        if (!records.commit()) {
            leaveToDatabase(columnKeys);
        }
    }
}
