package dev.idgen.daily;

import dev.idgen.ledger.Ledger;
import dev.idgen.ledger.LedgerEntry;
import dev.idgen.ledger.LedgerKeys;
import java.util.Locale;

/** A daily generator's ledger keys are its signature and a date, such as {@code daily:orderno:day-8:20270102}. */
public final class DailyKeys {

    private DailyKeys() {}

    static String signature(String name, DailySettings settings) {
        String period = settings.period().name().toLowerCase(Locale.ROOT);
        return LedgerKeys.DAILY + name + ":" + period + "-" + settings.digits();
    }

    static String key(String signature, long stamp) {
        return signature + ":" + stamp;
    }

    /** Returns what one step of the date adds to an id of a generator with this signature. */
    public static long scale(String signature) {
        return (long) Math.pow(10, Integer.parseInt(signature.substring(signature.lastIndexOf('-') + 1)));
    }

    /** Returns the largest id that the marks of a generator with this signature allow. */
    public static long largestGranted(Ledger ledger, String signature) {
        long scale = scale(signature);
        long largest = 0;
        for (LedgerEntry row : ledger.list(signature + ":")) {
            long stamp = Long.parseLong(row.key().substring(signature.length() + 1));
            largest = Math.max(largest, stamp * scale + Math.min(row.mark(), scale - 1));
        }
        return largest;
    }
}
