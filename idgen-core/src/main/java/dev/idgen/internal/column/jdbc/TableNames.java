package dev.idgen.internal.column.jdbc;

import dev.idgen.internal.column.IdColumn;
import dev.idgen.internal.sql.Sql;
import java.sql.SQLException;
import java.util.List;

/** Says which tables a name stands for in one database. With a schema for each tenant, there are many. */
public interface TableNames {

    TableNames AS_WRITTEN = (table, column, sql) -> List.of(table);

    /** Returns them as they are written in SQL. They need not exist. */
    List<String> tablesFor(String table, IdColumn column, Sql sql) throws SQLException;

    /** Whether a table that is not found may still be in a tenant's database that nothing lists. */
    default boolean mayLieElsewhere(String table) {
        return false;
    }
}
