package dev.idgen.table;

import dev.idgen.sql.Product;
import dev.idgen.sql.Sql;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A column's own auto-increment or identity counter.
 *
 * @param largestId the largest id that it has handed out
 * @param always whether the database refuses any other value
 */
record IdentityColumn(long largestId, boolean always) {

    private static final Pattern AUTO_INCREMENT = Pattern.compile("(?m)^\\) .*?AUTO_INCREMENT=(\\d+)");

    static Optional<IdentityColumn> find(Sql sql, String table, String column) throws SQLException {
        try (PreparedStatement probe = sql.connection().prepareStatement(ColumnReader.noRows(table, column))) {
            ResultSetMetaData shape = probe.executeQuery().getMetaData();
            if (!shape.isAutoIncrement(1)) {
                return Optional.empty();
            }
            return switch (Product.of(sql.connection())) {
                case POSTGRESQL -> postgresql(sql, table, shape.getColumnName(1));
                case MYSQL, MARIADB -> mysql(sql, table);
                case H2 -> h2(sql, shape);
                case OTHER -> Optional.empty();
            };
        }
    }

    private static Optional<IdentityColumn> postgresql(Sql sql, String table, String column) throws SQLException {
        return sql
                .list(
                        "SELECT pg_sequence_last_value(CAST(pg_get_serial_sequence(?, attname) AS regclass)),"
                                + " attidentity = 'a' FROM pg_attribute"
                                + " WHERE attrelid = CAST(? AS regclass) AND attname = ?",
                        row -> new IdentityColumn(row.getLong(1), row.getBoolean(2)),
                        table,
                        table,
                        column)
                .stream()
                .findFirst();
    }

    /** MySQL's information_schema caches the counter for a day. */
    private static Optional<IdentityColumn> mysql(Sql sql, String table) throws SQLException {
        Matcher next = AUTO_INCREMENT.matcher(
                sql.list("SHOW CREATE TABLE " + table, row -> row.getString(2)).get(0));
        return Optional.of(new IdentityColumn(next.find() ? Long.parseLong(next.group(1)) - 1 : 0, false));
    }

    private static Optional<IdentityColumn> h2(Sql sql, ResultSetMetaData shape) throws SQLException {
        return sql
                .list(
                        "SELECT identity_base - 1, identity_generation = 'ALWAYS' FROM information_schema.columns"
                                + " WHERE table_schema = ? AND table_name = ? AND column_name = ?",
                        row -> new IdentityColumn(row.getLong(1), row.getBoolean(2)),
                        shape.getSchemaName(1),
                        shape.getTableName(1),
                        shape.getColumnName(1))
                .stream()
                .findFirst();
    }
}
