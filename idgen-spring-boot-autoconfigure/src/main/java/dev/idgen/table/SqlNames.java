package dev.idgen.table;

/** Names as they are written in SQL. */
final class SqlNames {

    private SqlNames() {}

    /** Returns the last part of a qualified name, without quotes. */
    static String simple(String name) {
        return unquoted(name.substring(name.lastIndexOf('.') + 1));
    }

    /** For statements that an operator may have to run by hand. Its text comes from the mapping. */
    static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    private static String unquoted(String name) {
        return name.replace("\"", "").replace("`", "");
    }
}
