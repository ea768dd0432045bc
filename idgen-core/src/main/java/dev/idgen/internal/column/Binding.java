package dev.idgen.internal.column;

import dev.idgen.IdGenerator;

/**
 * A column's generator, once it has been started above the column's rows.
 *
 * @param floor the id that it starts above
 * @param lastId larger ids are left to the database's own counter
 */
public record Binding(IdGenerator generator, long floor, long lastId) {

    /** For a generator that idgen does not fit to the column. */
    static Binding asItIs(IdGenerator generator) {
        return new Binding(generator, 0, Long.MAX_VALUE);
    }
}
