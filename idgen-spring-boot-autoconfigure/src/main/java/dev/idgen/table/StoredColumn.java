package dev.idgen.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.idgen.IdFormat;
import dev.idgen.IdRefusedException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.stream.Stream;

/**
 * One column across all the tables that hold it.
 *
 * @param mapped the tables that the mapping names, in each database
 * @param parts the tables that the user named
 * @param unreadFloor the largest id in tables that cannot be reached, if that is known
 */
record StoredColumn(IdColumn column, List<ColumnReader> mapped, List<ColumnReader> parts, Optional<Long> unreadFloor) {

    interface Step {
        void on(ColumnReader table) throws SQLException;
    }

    interface Reading {
        long from(ColumnReader table) throws SQLException;
    }

    /** Returns the largest id that the property and all its columns hold. */
    long capacity() {
        long property = column.type() == ValueType.INTEGER ? Integer.MAX_VALUE : Long.MAX_VALUE;
        return all().mapToLong(ColumnReader::capacity).reduce(property, Math::min);
    }

    /** Returns the largest id in the column's rows and, if asked, in the counters that fed it before. */
    long floor(boolean withCounters) {
        long unread = unreadFloor.orElseThrow(() -> new IdRefusedException(
                "idgen cannot list the databases behind " + column.property()
                        + ", so it cannot find the largest existing id.",
                "Name the tables in idgen.tables.parts, or set idgen.tables.largest-id to a number that no existing"
                        + " id passes."));
        long rows = Math.max(unread, largest(ColumnReader::largestId));
        return withCounters ? Math.max(rows, largest(ColumnReader::largestCounted)) : rows;
    }

    /** Returns a name that changes when the tables or the format do. */
    String fingerprint(IdFormat format) {
        StringBuilder places = new StringBuilder(
                unreadFloor.orElse(0L) + " " + format.encoding() + " " + format.padding() + " " + format.prefix());
        forEach(table ->
                places.append(' ').append(table.sql().location()).append(' ').append(table.table()));
        return UUID.nameUUIDFromBytes(places.toString().getBytes(UTF_8)).toString();
    }

    long largest(Reading reading) {
        LongAccumulator largest = new LongAccumulator(Math::max, 0);
        forEach(table -> largest.accumulate(reading.from(table)));
        return largest.get();
    }

    void forEach(Step step) {
        for (ColumnReader table : all().toList()) {
            try {
                step.on(table);
            } catch (SQLException e) {
                throw unreadable(column, e);
            }
        }
    }

    private Stream<ColumnReader> all() {
        return Stream.concat(mapped.stream(), parts.stream());
    }

    static IdRefusedException unreadable(IdColumn column, SQLException cause) {
        return new IdRefusedException(
                "The existing ids of " + column.property() + " cannot be read: " + cause.getMessage(),
                "Check that the database is up, and that the application may select from " + column.tables()
                        + " and its sequence.",
                cause);
    }
}
