package dev.idgen.table;

import dev.idgen.IdFormat;
import dev.idgen.IdRefusedException;
import dev.idgen.sql.Product;
import dev.idgen.sql.Sql;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Reads what one table says about a column.
 *
 * @param capacity the largest id that the column holds
 */
record ColumnReader(Sql sql, String table, IdColumn column, IdFormat format, long capacity) {

    private static final BigDecimal LARGEST_LONG = BigDecimal.valueOf(Long.MAX_VALUE);

    static String noRows(String table, String column) {
        return "SELECT " + column + " FROM " + table + " WHERE 1 = 0";
    }

    /** Returns nothing if the table does not exist. */
    static Optional<ColumnReader> open(Sql sql, String table, IdColumn column, IdFormat format) throws SQLException {
        try (PreparedStatement probe = sql.connection().prepareStatement(noRows(table, column.column()))) {
            long capacity = capacity(probe.executeQuery().getMetaData(), format);
            return Optional.of(new ColumnReader(sql, table, column, format, capacity));
        } catch (SQLException | RuntimeException e) {
            if (Sql.isMissingTable(e)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private static long capacity(ResultSetMetaData shape, IdFormat format) throws SQLException {
        int size = shape.getPrecision(1);
        return switch (shape.getColumnType(1)) {
            case Types.TINYINT -> Byte.MAX_VALUE;
            case Types.SMALLINT -> Short.MAX_VALUE;
            case Types.INTEGER -> Integer.MAX_VALUE;
            case Types.NUMERIC, Types.DECIMAL -> size > 0 && size < 19 ? (long) Math.pow(10, size) - 1 : Long.MAX_VALUE;
            case Types.CHAR, Types.VARCHAR, Types.NCHAR, Types.NVARCHAR ->
                size > 0 ? largestOfLength(size, format) : Long.MAX_VALUE;
            default -> Long.MAX_VALUE;
        };
    }

    private static long largestOfLength(int length, IdFormat format) {
        long largest = 0;
        for (long bit = 1L << 62; bit > 0; bit >>= 1) {
            if (format.format(largest | bit).length() <= length) {
                largest |= bit;
            }
        }
        return largest;
    }

    long largestId() throws SQLException {
        if (column.type() == ValueType.STRING) {
            return largestText();
        }
        BigDecimal largest = sql
                .list(
                        "SELECT MAX(" + column.column() + ") FROM " + table,
                        row -> Optional.ofNullable(row.getBigDecimal(1)))
                .stream()
                .flatMap(Optional::stream)
                .reduce(BigDecimal.ZERO, BigDecimal::max);
        return largest.min(LARGEST_LONG).longValue();
    }

    long largestIdUpTo(long ceiling) throws SQLException {
        String id = column.column();
        return sql.number("SELECT MAX(" + id + ") FROM " + table + " WHERE " + id + " <= ?", ceiling)
                .orElse(0L);
    }

    /** Returns the largest id that the database's own counters have handed out for the column. */
    long largestCounted() throws SQLException {
        boolean elsewhere = column.oldCounter() != null && !(column.oldCounter() instanceof OldCounter.Identity);
        return Stream.of(counters().identity(), elsewhere ? counters().old() : Optional.<DatabaseCounter>empty())
                .flatMap(Optional::stream)
                .mapToLong(DatabaseCounter::largestId)
                .reduce(0, Math::max);
    }

    CounterReader counters() {
        return new CounterReader(sql, table, column);
    }

    /** No collation sorts text by its number, and other text may be mixed in, so this streams the whole column. */
    private long largestText() throws SQLException {
        refuseIfCaseIsLost();
        Connection connection = sql.connection();
        boolean mysqlDriver = connection.getMetaData().getDriverName().startsWith("MySQL");
        // PostgreSQL streams only inside a transaction.
        connection.setAutoCommit(false);
        try (PreparedStatement scan = connection.prepareStatement("SELECT " + column.column() + " FROM " + table)) {
            scan.setFetchSize(mysqlDriver ? Integer.MIN_VALUE : 10_000);
            long largest = 0;
            for (ResultSet rows = scan.executeQuery(); rows.next(); ) {
                String text = rows.getString(1);
                if (text != null) {
                    largest = Math.max(largest, format.tryParse(text.strip()).orElse(0));
                }
            }
            return largest;
        } finally {
            connection.rollback();
            connection.setAutoCommit(true);
        }
    }

    private void refuseIfCaseIsLost() throws SQLException {
        if (format.encoding() != IdFormat.Encoding.BASE62 || Product.of(sql.connection()) == Product.OTHER) {
            return;
        }
        String bothCases = noRows(table, column.column()) + " UNION SELECT 'a' UNION SELECT 'A'";
        if (sql.list(bothCases, row -> row.getString(1)).size() < 2) {
            throw new IdRefusedException(
                    column.property() + " gets base62 ids, but its column ignores case, so two ids would be equal.",
                    "Give the column a binary collation, or set the generator's format.encoding to base32.");
        }
    }
}
