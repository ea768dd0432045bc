package dev.idgen.table;

import dev.idgen.IdRefusedException;
import dev.idgen.ledger.LedgerKeys;
import dev.idgen.sql.Sql;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.util.Optional;

/**
 * The ids that idgen may give a column while instances with the old generator still write to it: the upper half of those
 * up to the ceiling. The old counter is moved past the ceiling first. So old instances use what they had reserved,
 * which is far below the window, and then ids above it; and no insert of ours drags an auto-increment counter along.
 */
public record RollingWindow(String column, long ceiling) {

    private static final long LOWEST_CEILING = 100_000_000;

    /** A waiting ALTER TABLE blocks the table's other users, so it must give up soon. */
    private static final int MOVE_TIMEOUT_SECONDS = 5;

    /** Plans a window that starts at twice the largest id so far, or higher. */
    static RollingWindow above(long floor, StoredColumn stored, long limit) {
        // The old counter needs room above the window too.
        if (floor > limit / 5 || LOWEST_CEILING > limit / 5 * 4) {
            throw new IdRefusedException(
                    stored.column().property() + " has ids up to " + floor + " of " + limit
                            + ", which leaves no room for a rolling takeover.",
                    "Widen the column and its property, or stop the old instances and set idgen.jpa.takeover.mode to"
                            + " all-at-once.");
        }
        return new RollingWindow(stored.column().key(), Math.max(LOWEST_CEILING, 4 * floor));
    }

    static Optional<RollingWindow> ofSignature(String signature) {
        int at = signature.lastIndexOf('@');
        return at < 0
                ? Optional.empty()
                : Optional.of(new RollingWindow(
                        signature.substring(LedgerKeys.SEGMENT.length(), at),
                        Long.parseLong(signature.substring(at + 1))));
    }

    /** Returns the name of its counter, which no other generator can have. */
    public String name() {
        return column + "@" + ceiling;
    }

    long floor() {
        return ceiling / 2;
    }

    /** Moves every old counter past the window, unless it is there already. */
    void clear(StoredColumn stored) {
        if (stored.mapped().isEmpty() && stored.parts().isEmpty()) {
            throw new IdRefusedException(
                    "A rolling takeover has to reach the table of "
                            + stored.column().property() + ", and cannot.",
                    "Create it first, name its tables in idgen.tables.parts, or use all-at-once.");
        }
        stored.forEach(this::clear);
    }

    private void clear(ColumnReader table) throws SQLException {
        DatabaseCounter counter = table.counters()
                .old()
                .orElseThrow(() -> new IdRefusedException(
                        "A rolling takeover has to move the counter that feeds " + table.table() + ", and finds none.",
                        "Let the old version save one row first, exclude the entity, or use all-at-once."));
        if (counter.lowestNext() <= ceiling && !table.sql().isOnReplica()) {
            String move = counter.move().apply(ceiling);
            try {
                new Sql(table.sql().connection(), MOVE_TIMEOUT_SECONDS).update(move);
            } catch (SQLException e) {
                throw new IdRefusedException(
                        "A rolling takeover has to move the counter of " + table.table() + " past " + ceiling
                                + ", and could not: " + e.getMessage(),
                        "As a user with that right, run: " + move,
                        e);
            }
            System.getLogger(RollingWindow.class.getName()).log(Level.INFO, "For a rolling takeover, ran: " + move);
        }
    }
}
