package dev.idgen.internal.daily;

import dev.idgen.internal.generator.IdSpace;
import dev.idgen.internal.ledger.LedgerKeys;
import dev.idgen.ledger.Ledger;
import dev.idgen.ledger.LedgerEntry;

/**
 * The ids of a daily generator. Its ledger keys are its signature and a date, as in {@code daily:orderno:day-8:20270102}.
 *
 * @param name the generator's canonical name
 * @param digits the digits after the date
 */
public record DailySpace(String name, Period period, int digits) implements IdSpace {

    @Override
    public String signature() {
        return LedgerKeys.DAILY + name + ":" + period.spelling() + "-" + digits;
    }

    /** Returns what one step of the date adds to an id. */
    public long scale() {
        return (long) Math.pow(10, digits);
    }

    @Override
    public long largestGranted(Ledger ledger) {
        String prefix = signature() + ":";
        long largest = 0;
        for (LedgerEntry row : ledger.list(prefix)) {
            long stamp = Long.parseLong(row.key().substring(prefix.length()));
            largest = Math.max(largest, stamp * scale() + Math.min(row.mark(), scale() - 1));
        }
        return largest;
    }
}
