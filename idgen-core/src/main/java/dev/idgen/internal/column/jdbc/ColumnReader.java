package dev.idgen.internal.column.jdbc;

import dev.idgen.IdFormat;
import dev.idgen.internal.column.IdColumn;
import dev.idgen.internal.column.ValueType;
import dev.idgen.internal.dialect.Dialect;
import dev.idgen.internal.dialect.Dialects;
import dev.idgen.internal.generator.IdSpan;
import dev.idgen.internal.generator.PatternFormat;
import dev.idgen.internal.sql.Sql;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Optional;

/**
 * Reads what one table says about a column.
 *
 * @param capacity the largest id that the column holds
 */
record ColumnReader(
        Sql sql,
        Dialect dialect,
        String table,
        IdColumn column,
        IdFormat format,
        long capacity,
        boolean isAutoIncrement) {

    interface Look<T> {
        T at(ResultSetMetaData shape) throws SQLException;
    }

    private static final BigDecimal LARGEST_LONG = BigDecimal.valueOf(Long.MAX_VALUE);

    static String noRows(String table, String column) {
        return "SELECT " + column + " FROM " + table + " WHERE 1 = 0";
    }

    /** Returns nothing if the table does not exist. */
    static Optional<ColumnReader> open(Sql sql, String table, IdColumn column, IdFormat format) throws SQLException {
        try (PreparedStatement probe = sql.connection().prepareStatement(noRows(table, column.column()))) {
            ResultSetMetaData shape = probe.executeQuery().getMetaData();
            Dialect dialect = Dialects.of(sql.connection());
            long capacity = Math.min(capacity(shape, format), dialect.capacity(shape));
            return Optional.of(
                    new ColumnReader(sql, dialect, table, column, format, capacity, shape.isAutoIncrement(1)));
        } catch (SQLException | RuntimeException e) {
            if (Dialects.isMissingTable(e)) {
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
            case Types.NUMERIC, Types.DECIMAL ->
                size > 0 ? largestOfDigits(size - Math.max(0, shape.getScale(1))) : Long.MAX_VALUE;
            case Types.CHAR, Types.VARCHAR, Types.NCHAR, Types.NVARCHAR ->
                size > 0 && !(format instanceof PatternFormat) ? largestOfLength(size, format) : Long.MAX_VALUE;
            default -> Long.MAX_VALUE;
        };
    }

    private static long largestOfDigits(int digits) {
        return BigDecimal.TEN
                .pow(Math.max(0, digits))
                .subtract(BigDecimal.ONE)
                .min(LARGEST_LONG)
                .longValue();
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
            return new TextIds(this).largestUpTo(Long.MAX_VALUE);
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

    long largestIdUpTo(long bound) throws SQLException {
        return column.type() == ValueType.STRING
                ? new TextIds(this).largestUpTo(bound)
                : largestIdIn(new IdSpan(0, bound));
    }

    long largestIdIn(IdSpan span) throws SQLException {
        if (column.type() == ValueType.STRING) {
            return new TextIds(this).largestIn(span);
        }
        String id = column.column();
        return sql.number(
                        "SELECT MAX(" + id + ") FROM " + table + " WHERE " + id + " BETWEEN ? AND ?",
                        span.first(),
                        span.last())
                .orElse(0L);
    }

    boolean hasRows() throws SQLException {
        return sql.number(dialect.firstRowOf("SELECT 1 FROM " + table)).isPresent();
    }

    <T> T withShape(Look<T> look) throws SQLException {
        try (PreparedStatement probe = sql.connection().prepareStatement(noRows(table, column.column()))) {
            return look.at(probe.executeQuery().getMetaData());
        }
    }

    boolean ignoresCase() throws SQLException {
        return dialect.ignoresCase(sql, noRows(table, column.column()));
    }
}
