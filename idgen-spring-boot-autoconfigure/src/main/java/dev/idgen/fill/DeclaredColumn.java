package dev.idgen.fill;

import dev.idgen.IdRefusedException;
import dev.idgen.table.IdColumn;
import dev.idgen.table.IdProperty;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads {@code @DistributedId(column = "users_{0..99}.id")}. */
final class DeclaredColumn {

    private static final int MOST_TABLES = 10_000;
    private static final String NAME = "[\\p{L}\\d_$\"`]";
    private static final Pattern FORM = Pattern.compile("(?<stem>(?:" + NAME + "+\\.){0,2}" + NAME + "+)"
            + "(?:\\{(?<first>\\d{1,9})\\.\\.(?<last>\\d{1,9})}(?<end>" + NAME + "*))?\\.(?<column>" + NAME + "+)");

    private DeclaredColumn() {}

    static IdColumn parse(String text, IdProperty property) {
        Matcher parts = FORM.matcher(text);
        List<String> tables = parts.matches() ? tables(parts) : List.of();
        if (tables.isEmpty()) {
            throw new IdRefusedException(
                    property + " has @DistributedId(column = \"" + text + "\"), which names no column.",
                    "Write it as users.id, or as users_{0..99}.id or users_{00..99}.id for up to " + MOST_TABLES
                            + " numbered tables.");
        }
        // The key leaves the numbers out, so that it stays the same when tables are added.
        String family = text.substring(0, text.lastIndexOf('.')).replaceFirst("_?\\{.*}", "");
        String column = parts.group("column");
        return new IdColumn(IdColumn.keyOf(family, column), property, tables, column, null);
    }

    private static List<String> tables(Matcher parts) {
        String first = parts.group("first");
        if (first == null) {
            return List.of(parts.group("stem"));
        }
        int from = Integer.parseInt(first);
        int to = Integer.parseInt(parts.group("last"));
        return to - from >= MOST_TABLES
                ? List.of()
                : IntStream.rangeClosed(from, to)
                        .mapToObj(Integer::toString)
                        .map(number -> "0".repeat(Math.max(0, first.length() - number.length())) + number)
                        .map(number -> parts.group("stem") + number + parts.group("end"))
                        .toList();
    }
}
