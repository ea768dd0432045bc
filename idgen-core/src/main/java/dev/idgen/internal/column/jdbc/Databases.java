package dev.idgen.internal.column.jdbc;

import dev.idgen.internal.column.IdColumn;
import java.util.List;
import javax.sql.DataSource;

/** The databases that one round of checks looks in. */
public interface Databases {

    /** What became of looking for a column in one database. */
    enum Finding {
        UNREACHED,
        ABSENT,
        READ
    }

    /** Returns those of the application that hold its mapped tables. */
    List<DataSource> own();

    /** Whether {@link #own} are all there are. Otherwise they are routers, which are asked only for a table's parts. */
    default boolean areListed() {
        return true;
    }

    /** Whether they are only an addition to those that were read before, so that a table's parts need not be in them. */
    default boolean areAdditional() {
        return false;
    }

    /** Returns what to take the connection to a database from. */
    default DataSource access(DataSource database) {
        return database;
    }

    default TableNames tableNames() {
        return TableNames.AS_WRITTEN;
    }

    /** May be called several times for one column, once for each name of its table. */
    default void lookedIn(DataSource database, IdColumn column, Finding finding) {}
}
