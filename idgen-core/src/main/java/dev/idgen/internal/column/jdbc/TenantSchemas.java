package dev.idgen.internal.column.jdbc;

import dev.idgen.internal.column.IdColumn;
import dev.idgen.internal.dialect.Dialects;
import dev.idgen.internal.sql.Sql;
import dev.idgen.internal.sql.SqlNames;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** Finds a table in the schemas of a database's tenants. Nothing lists those, so they are told by their tables. */
public final class TenantSchemas {

    private record Read(IdColumn column, SchemaPlace place) {}

    private final Map<String, Set<String>> mappedColumns = new HashMap<>();
    private final Set<Read> read = ConcurrentHashMap.newKeySet();

    /** Says that the mapping has this column in this table. All calls come before the first look. */
    public void addMapped(String table, String column) {
        mappedColumns.computeIfAbsent(plain(table), key -> new HashSet<>()).add(plain(column));
    }

    private static String plain(String name) {
        return SqlNames.simple(name).toLowerCase(Locale.ROOT);
    }

    /** @param remembers whether the column will be bound above what is found, before any tenant asks {@link #wasRead} */
    public TableNames everywhere(boolean remembers) {
        return new TableNames() {
            @Override
            public List<String> tablesFor(String table, IdColumn column, Sql sql) throws SQLException {
                return withNamesakes(table, column, sql, remembers);
            }

            @Override
            public boolean mayLieElsewhere(String table) {
                return !table.contains(".");
            }
        };
    }

    private List<String> withNamesakes(String table, IdColumn column, Sql sql, boolean remembers) throws SQLException {
        List<String> tables = new ArrayList<>(List.of(table));
        SchemaPlace own = SchemaPlace.of(sql);
        for (Map.Entry<String, String> namesake : namesakes(table, sql).entrySet()) {
            if (!namesake.getKey().equals(own.schema()) && isTenants(namesake.getValue(), table, column, sql)) {
                tables.add(namesake.getValue());
                if (remembers) {
                    read.add(new Read(column, new SchemaPlace(own.database(), namesake.getKey())));
                }
            }
        }
        return tables;
    }

    /** The default schema never counts: row-level security may show its tenants other rows than it showed idgen. */
    public boolean wasRead(IdColumn column, SchemaPlace place) {
        return read.contains(new Read(column, place));
    }

    /** Names the schema even where a connection is in it, so that the readings of two tenants are kept apart. */
    public static TableNames onlyIn(String schema) {
        return (table, column, sql) -> List.of(namesakes(table, sql).getOrDefault(schema, table));
    }

    /** Returns the full names by schema, or none if the name has a schema already. */
    private static SortedMap<String, String> namesakes(String table, Sql sql) throws SQLException {
        return table.contains(".")
                ? new TreeMap<>()
                : Dialects.of(sql.connection()).tablesNamed(sql, SqlNames.simple(table));
    }

    /**
     * Another application's table of the same name must neither raise our ids nor have its counter moved. It has other
     * columns, while a tenant's at most lacks some or has more. One that is passed over is read at its tenant's first id.
     */
    private boolean isTenants(String candidate, String table, IdColumn column, Sql sql) throws SQLException {
        Set<String> mapped = mappedColumns.getOrDefault(
                plain(table), mappedColumns.getOrDefault(plain(column.tables().get(0)), Set.of()));
        Set<String> found = columnsOf(candidate, sql);
        return found.contains(plain(column.column())) && (found.containsAll(mapped) || mapped.containsAll(found));
    }

    private static Set<String> columnsOf(String table, Sql sql) throws SQLException {
        try (PreparedStatement probe = sql.connection().prepareStatement(ColumnReader.noRows(table, "*"))) {
            ResultSetMetaData shape = probe.executeQuery().getMetaData();
            Set<String> columns = new HashSet<>();
            for (int i = 1; i <= shape.getColumnCount(); i++) {
                columns.add(plain(shape.getColumnName(i)));
            }
            return columns;
        } catch (SQLException e) {
            if (Dialects.isMissingOrForbidden(e)) {
                return Set.of();
            }
            throw e;
        }
    }
}
