package dev.idgen.table;

import dev.idgen.IdGenerator;
import dev.idgen.core.ManagedGenerator;
import dev.idgen.core.Reservations;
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
}
