package dev.idgen.internal.mybatis;

import dev.idgen.internal.mybatis.statement.KeySource;
import dev.idgen.internal.mybatis.statement.KeyUse;
import org.jspecify.annotations.Nullable;

/**
 * What the takeover does with one statement.
 *
 * @param key the one that the statement asks for, if it does
 * @param setsLastInsertId see {@link KeySource#needsLastInsertId}
 */
record TakeoverPlan(@Nullable DatabaseKey key, KeyUse keyUse, boolean setsLastInsertId) {

    /** For a statement that asks for no key. Its rows get ids if their table is taken over. */
    static final TakeoverPlan ROWS_ONLY = new TakeoverPlan(null, KeyUse.STATEMENT, false);
}
