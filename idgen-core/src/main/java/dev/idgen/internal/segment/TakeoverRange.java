package dev.idgen.internal.segment;

import dev.idgen.IdFormat;
import dev.idgen.internal.generator.ManagedGenerator;
import dev.idgen.internal.ledger.LedgerClient;
import dev.idgen.internal.ledger.LedgerKeys;

/**
 * The ids that idgen gives a column during a rolling takeover, while instances with the old generator still write to
 * it: the upper half of those up to {@code lastId}.
 *
 * @param column the column's key in the ledger
 */
public record TakeoverRange(String column, long lastId) implements CounterSpace {

    /** Returns the id above which the range begins. */
    public long floor() {
        return lastId / 2;
    }

    /** No generator's name has an {@code @}. */
    public String name() {
        return column + "@" + lastId;
    }

    @Override
    public String signature() {
        return LedgerKeys.SEGMENT + name();
    }

    @Override
    public String fixWhenSpent(long limit) {
        return "Once the old instances have stopped, set the takeover's mode to all-at-once.";
    }

    /** @param topLevel gives the sizes of ranges and the site */
    public ManagedGenerator generator(SegmentSettings topLevel, LedgerClient client) {
        SegmentSettings settings = new SegmentSettings(topLevel.steps(), 1, false, 1, topLevel.site());
        return new SegmentGenerator(name(), IdFormat.PLAIN, this, counter(lastId, settings, client), settings, client);
    }
}
