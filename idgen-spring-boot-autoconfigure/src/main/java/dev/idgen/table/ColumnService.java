package dev.idgen.table;

import dev.idgen.IdGenerator;
import dev.idgen.table.ColumnBinder.Binding;
import dev.idgen.table.ColumnBinder.Request;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** What a persistence stack needs from the application. */
public interface ColumnService {

    /** What a report says in place of a floor. */
    String NO_TABLE = "its rows at the first save, since the table is missing";

    /** Returns the generator of that name, or the default one for an empty name. */
    IdGenerator generator(String name);

    /** See {@link ColumnBinder#bind}. */
    Map<IdColumn, Binding> bind(List<Request> requests, @Nullable DataSource source);

    /** See {@link ColumnBinder#leaveToDatabase}. */
    void leaveToDatabase(List<String> columnKeys);

    /** Whether the application lists this table's parts. The table itself then need not exist. */
    boolean isSplit(String table);

    /** Returns the floor that binding the column would find, or why it would be refused. It changes nothing. */
    String dryRun(IdColumn column, @Nullable DataSource source);

    /** Returns the latest binding of every property that has been bound. */
    Map<IdProperty, Binding> bindings();

    /** Runs work on another thread, and so outside the caller's transaction, and waits no longer than the timeout, or the start-up allowance while the application is not running. */
    <T> T awayFromCaller(Supplier<T> work);
}
