package dev.idgen.table;

import dev.idgen.sql.Product;
import dev.idgen.sql.Sql;
import java.sql.SQLException;

/** A database counter that gave a column its ids before idgen did. Deleted rows may have had ids up to its value. */
public sealed interface OldCounter {

    /** Returns the largest id that it may have handed out, without changing it. */
    long largestId(Sql sql) throws SQLException;

    /** The column's own counter, which is found from the column. */
    record Identity() implements OldCounter {
        @Override
        public long largestId(Sql sql) {
            return 0;
        }
    }

    /** @param allocationSize how many ids around one value a Hibernate instance may use */
    record Sequence(String name, int allocationSize) implements OldCounter {
        @Override
        public long largestId(Sql sql) throws SQLException {
            long value = switch (Product.of(sql.connection())) {
                case POSTGRESQL ->
                    sql.number("SELECT pg_sequence_last_value(CAST(? AS regclass))", name)
                            .orElse(0L);
                case MARIADB ->
                    sql.number("SELECT next_not_cached_value - 1 FROM " + name).orElse(0L);
                case H2 ->
                    sql.number(
                                    "SELECT MAX(base_value - 1) FROM information_schema.sequences"
                                            + " WHERE UPPER(sequence_name) = UPPER(?)",
                                    SqlNames.simple(name))
                            .orElse(0L);
                case MYSQL, OTHER -> 0;
            };
            return value <= 0 ? 0 : value + allocationSize - 1;
        }
    }

    /** @param segmentColumn empty if the table holds one counter */
    record Table(String name, String valueColumn, String segmentColumn, String segment, int allocationSize)
            implements OldCounter {
        @Override
        public long largestId(Sql sql) throws SQLException {
            String query = "SELECT MAX(" + valueColumn + ") FROM " + name;
            long value = (segmentColumn.isEmpty()
                            ? sql.number(query)
                            : sql.number(query + " WHERE " + segmentColumn + " = ?", segment))
                    .orElse(0L);
            return value <= 0 ? 0 : value + allocationSize - 1;
        }
    }
}
