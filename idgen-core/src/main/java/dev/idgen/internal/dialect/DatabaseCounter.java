package dev.idgen.internal.dialect;

import dev.idgen.internal.sql.Sql;
import java.sql.SQLException;
import java.util.OptionalLong;
import java.util.function.LongFunction;

/**
 * A reading of a sequence, counter table or auto-increment counter.
 *
 * @param name tells it from the database's other counters
 * @param value the last value that it gave out, or nothing if the user may not read that
 * @param setTo makes the statement after which its next value is at least the given one
 * @param right finds out, without changing anything, whether the user may run that statement
 * @param capacity the largest id that all columns hold which have it in their defaults
 */
public record DatabaseCounter(String name, OptionalLong value, LongFunction<String> setTo, Right right, long capacity) {

    public DatabaseCounter(String name, OptionalLong value, LongFunction<String> setTo, Right right) {
        this(name, value, setTo, right, Long.MAX_VALUE);
    }

    public interface Right {
        boolean toSetTo(long value) throws SQLException;
    }

    /** @param harmless a statement that needs the same right, and then fails or changes nothing */
    public static DatabaseCounter of(Sql sql, String name, long value, LongFunction<String> setTo, String harmless) {
        return new DatabaseCounter(name, OptionalLong.of(value), setTo, to -> Dialects.allows(sql, harmless));
    }
}
