package dev.idgen.internal.mybatis;

import dev.idgen.IdRefusedException;
import dev.idgen.internal.column.jdbc.SplitTables;
import dev.idgen.internal.mybatis.sql.SqlName;
import dev.idgen.internal.mybatis.statement.Template;
import java.util.regex.Pattern;

/** Tells the tables whose siblings hold more of their ids, as those of {@code orders_07} may. */
record NumberedTables(SplitTables splitTables) {

    private static final Pattern NUMBER = Pattern.compile("_(?:\\d+|0*" + Template.SUBSTITUTION + ")(?=[\"`\\]]?$)");

    static String withoutNumber(String table) {
        return NUMBER.matcher(table).replaceFirst("");
    }

    /** Returns the table that this one is listed as a part of, or else itself. */
    String wholeOf(String table) {
        String whole = withoutNumber(table);
        return !whole.equals(table) && splitTables.isSplit(whole) ? whole : table;
    }

    /** Whether {@code idgen.tables.parts} names it, or the table that it is numbered after. */
    boolean isListed(String table) {
        return splitTables.isSplit(wholeOf(table));
    }

    boolean hasUnknownSiblings(String table) {
        return !withoutNumber(table).equals(table) && !isListed(table);
    }

    static IdRefusedException unknownSiblings(Object subject, String table, String otherFix) {
        String whole = SqlName.plain(withoutNumber(table));
        return new IdRefusedException(
                subject + " goes into one of the numbered tables of " + whole + ", and idgen does not know the others.",
                "List them in idgen.tables.parts." + whole + ", as in " + whole + "_{0..99}. " + otherFix);
    }
}
