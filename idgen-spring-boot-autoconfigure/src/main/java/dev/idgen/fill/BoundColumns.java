package dev.idgen.fill;

import dev.idgen.IdGenerator;
import dev.idgen.IdRefusedException;
import dev.idgen.sql.DataSources;
import dev.idgen.sql.Sql;
import dev.idgen.table.ColumnBinder.Binding;
import dev.idgen.table.ColumnBinder.Request;
import dev.idgen.table.ColumnService;
import dev.idgen.table.IdColumn;
import dev.idgen.table.TableSettings;
import dev.idgen.table.ValueType;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Makes the values of the columns behind one {@code DataSource}. No value is made until its column is bound above the
 * existing rows: at the start if the stack knows the column by then, and otherwise at its first insert.
 */
public final class BoundColumns {

    /** @param splitTables the keys of {@code idgen.tables.parts}, as {@link TableSettings#partsKey} gives them */
    public record Factory(ColumnService service, Set<String> splitTables) {

        public BoundColumns behind(DataSource source) {
            return new BoundColumns(service, splitTables, source);
        }
    }

    private final ColumnService service;
    private final Set<String> splitTables;
    private final DataSource source;
    private final Map<IdColumn, IdGenerator> generators = new ConcurrentHashMap<>();

    private BoundColumns(ColumnService service, Set<String> splitTables, DataSource source) {
        this.service = service;
        this.splitTables = splitTables;
        this.source = source;
    }

    /** Whether the application lists this table's parts. The table itself then need not exist. */
    public boolean isSplit(String table) {
        return splitTables.contains(TableSettings.partsKey(table));
    }

    /** Binds these columns and all that were bound before. One whose table is not there waits for its first insert. */
    public void start(Collection<IdColumn> mapped) {
        List<Request> requests = Stream.concat(generators.keySet().stream(), mapped.stream())
                .distinct()
                .filter(column -> column.property().type() != ValueType.UUID && !isMissing(column, source))
                .map(this::request)
                .toList();
        bind(requests, source);
    }

    /** Returns a new value for the entity's column. */
    public Object next(IdColumn column, Object entity) {
        return column.property().next(() -> generatorOf(column), entity);
    }

    private IdGenerator generatorOf(IdColumn column) {
        IdGenerator bound = generators.get(column);
        if (bound != null) {
            return bound;
        }
        // Found on the calling thread, since that may create beans.
        Request request = request(column);
        return service.awayFromCaller(() -> bindOnce(request));
    }

    private Request request(IdColumn column) {
        return new Request(column, service.generator(column.property().generatorName()));
    }

    private synchronized IdGenerator bindOnce(Request request) {
        IdColumn column = request.column();
        if (!generators.containsKey(column)) {
            SpareConnection.use(source, spare -> {
                if (isMissing(column, spare)) {
                    bindUnseen(request);
                } else {
                    bind(List.of(request), spare);
                }
            });
        }
        return Objects.requireNonNull(generators.get(column));
    }

    /** A row is about to go into a table that is not there, so something renames it, and the real one may have rows. */
    private void bindUnseen(Request request) {
        try {
            bind(List.of(request), null);
        } catch (IdRefusedException e) {
            IdColumn column = request.column();
            throw new IdRefusedException(
                    "The table " + column.tables().get(0) + " of " + column.property() + " was not found. "
                            + e.problem(),
                    "Create it, or name the real one, as in @DistributedId(column = \"users.id\"). Or: " + e.fix(),
                    e);
        }
    }

    private void bind(List<Request> requests, @Nullable DataSource tables) {
        List<Binding> bindings = service.bind(requests, tables);
        for (int i = 0; i < requests.size(); i++) {
            generators.put(requests.get(i).column(), bindings.get(i).generator());
        }
    }

    private boolean isMissing(IdColumn column, DataSource source) {
        if (column.tables().stream().anyMatch(this::isSplit)) {
            return false;
        }
        Optional<List<DataSource>> targets = DataSources.targets(source);
        return targets.isPresent() && targets.get().stream().allMatch(target -> lacksAll(column.tables(), target));
    }

    private static boolean lacksAll(List<String> tables, DataSource target) {
        try (Connection connection = DataSources.unwrap(target).getConnection()) {
            connection.setAutoCommit(true);
            return tables.stream().allMatch(table -> lacks(table, new Sql(connection, 0)));
        } catch (SQLException reportedByBinding) {
            return false;
        }
    }

    private static boolean lacks(String table, Sql sql) {
        try {
            var unused = sql.number("SELECT 1 FROM " + table + " WHERE 1 = 0");
            return false;
        } catch (SQLException e) {
            return Sql.isMissingTable(e);
        }
    }
}
