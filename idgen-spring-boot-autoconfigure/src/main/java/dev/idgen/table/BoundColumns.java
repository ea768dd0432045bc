package dev.idgen.table;

import dev.idgen.IdGenerator;
import dev.idgen.IdRefusedException;
import dev.idgen.table.ColumnBinder.Binding;
import dev.idgen.table.ColumnBinder.Request;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Makes the values of the columns behind one {@code DataSource}. No value is made until its column is bound above the
 * existing rows: at the start if the stack knows the column by then, and otherwise at its first insert.
 */
public final class BoundColumns {

    private final ColumnService service;
    private final @Nullable DataSource source;
    private final Map<IdColumn, Binding> bindings = new ConcurrentHashMap<>();

    /** @param source null if no {@code DataSource} leads to all the tables */
    public BoundColumns(ColumnService service, @Nullable DataSource source) {
        this.service = service;
        this.source = source;
    }

    /** See {@link ColumnService#isSplit}. */
    public boolean isSplit(String table) {
        return service.isSplit(table);
    }

    /** Binds these columns and all that were bound before. One whose table is not there waits for its first insert. */
    public void start(Collection<IdColumn> mapped) {
        List<Request> requests = Stream.concat(mapped.stream(), bindings.keySet().stream())
                .distinct()
                .filter(column -> column.type() != ValueType.UUID)
                .map(this::request)
                .toList();
        bindings.putAll(service.bind(requests, source));
    }

    public Optional<Binding> binding(IdColumn column) {
        return Optional.ofNullable(bindings.get(column));
    }

    /** Returns a new value for the entity's column. */
    public Object next(IdColumn column, Object entity) {
        return column.property().next(() -> generatorOf(column), entity);
    }

    public IdGenerator generatorOf(IdColumn column) {
        Binding bound = bindings.get(column);
        if (bound != null) {
            return bound.generator();
        }
        // Found on the calling thread, since that may create beans.
        Request request = request(column);
        return service.awayFromCaller(() -> bindOnce(request)).generator();
    }

    private Request request(IdColumn column) {
        return new Request(column, service.generator(column.property().generatorName()));
    }

    private synchronized Binding bindOnce(Request request) {
        IdColumn column = request.column();
        if (source != null && !bindings.containsKey(column)) {
            SpareConnection.use(source, spare -> bindings.putAll(service.bind(List.of(request), spare)));
        }
        if (!bindings.containsKey(column)) {
            bindUnseen(request);
        }
        return Objects.requireNonNull(bindings.get(column));
    }

    /** A row is about to go into a table that is not there, so something renames it, and the real one may have rows. */
    private void bindUnseen(Request request) {
        try {
            bindings.putAll(service.bind(List.of(request), null));
        } catch (IdRefusedException e) {
            IdColumn column = request.column();
            throw new IdRefusedException(
                    "The table " + String.join(", ", column.tables()) + " of " + column.property() + " was not found. "
                            + e.problem(),
                    "Create it or, outside JPA, name the real one, as in @DistributedId(column = \"users.id\"). Or: "
                            + e.fix(),
                    e);
        }
    }
}
