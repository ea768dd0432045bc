package dev.idgen.table;

/** What gave a column its ids before idgen took over. Deleted rows may have had ids up to its value. */
public sealed interface OldCounter {

    /** The column's own auto-increment or identity counter. */
    record Identity() implements OldCounter {}

    record Sequence(String name, int allocationSize) implements OldCounter {}

    /** @param segmentColumn empty if the table holds one counter */
    record Table(String name, String valueColumn, String segmentColumn, String segment, int allocationSize)
            implements OldCounter {}
}
