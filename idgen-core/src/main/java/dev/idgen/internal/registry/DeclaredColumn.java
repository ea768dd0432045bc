package dev.idgen.internal.registry;

/**
 * A column that the application fills by calling a generator itself.
 *
 * @param table as it is written in SQL; likewise the column
 * @param key {@code table.column} without a schema, as it appears in ledger keys
 */
public record DeclaredColumn(String table, String column, String key) {

    @Override
    public String toString() {
        return table + "." + column;
    }
}
