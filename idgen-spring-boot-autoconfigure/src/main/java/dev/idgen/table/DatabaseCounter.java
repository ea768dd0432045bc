package dev.idgen.table;

import java.util.function.LongFunction;

/**
 * A reading of a sequence, counter table or auto-increment counter.
 *
 * @param lowestNext no id that it hands out from now on is below this
 * @param largestId no id that it has handed out is above this
 * @param move makes the statement after which it hands out only ids above a value
 */
record DatabaseCounter(long lowestNext, long largestId, LongFunction<String> move) {

    /** @param allocation how many ids on either side of a value Hibernate may use, whichever optimizer it has */
    static DatabaseCounter at(long value, int allocation, LongFunction<String> setTo) {
        return new DatabaseCounter(
                value + 2 - allocation,
                value <= 0 ? 0 : value + allocation - 1,
                ceiling -> setTo.apply(ceiling + allocation + 1));
    }

    /** Several instances may run this at once, and none may set the sequence back. */
    static String raiseOnPostgresql(String sequence, long value) {
        String name = SqlNames.literal(sequence);
        return "DO $$ BEGIN PERFORM pg_advisory_xact_lock(hashtext('idgen')); IF COALESCE(pg_sequence_last_value("
                + name + "), 0) < " + value + " THEN PERFORM setval(" + name + ", " + value + "); END IF; END $$";
    }
}
