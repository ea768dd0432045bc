package dev.idgen.internal.mybatis.sql;

import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The expression that one row gives for one column.
 *
 * @param token its text if it is a single token, and otherwise empty
 * @param firstParameter the index of its first {@code ?} in the whole statement
 */
public record Cell(String token, int start, int end, int firstParameter, int parameters) {

    private static final Set<String> BLANKS = Set.of("null", "default", "0");

    public boolean isParameter() {
        return token.equals("?");
    }

    /** Whether it is a literal that asks the database for a value. */
    public boolean isBlank() {
        return BLANKS.contains(token.toLowerCase(Locale.ROOT));
    }

    public IntStream parameterIndexes() {
        return IntStream.range(firstParameter, firstParameter + parameters);
    }
}
