package dev.idgen.table;

/** Takes apart names as they are written in SQL. */
final class SqlNames {

    private SqlNames() {}

    /** Returns the last part of a qualified name, without quotes. */
    static String simple(String name) {
        return unquoted(name.substring(name.lastIndexOf('.') + 1));
    }

    private static String unquoted(String name) {
        return name.replace("\"", "").replace("`", "");
    }
}
