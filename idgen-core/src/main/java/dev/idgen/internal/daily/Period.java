package dev.idgen.internal.daily;

import java.util.Locale;

/** How often the number starts again at 1. */
public enum Period {
    DAY(8),
    /** From Monday to Sunday, numbered as ISO 8601 does. */
    WEEK(6),
    MONTH(6),
    QUARTER(5),
    YEAR(4),
    /** A plain counter with no date. */
    NEVER(4);

    private static final int DIGITS_OF_A_LONG = 19;

    private final int stampDigits;

    Period(int stampDigits) {
        this.stampDigits = stampDigits;
    }

    /** Returns the most digits for which an id fits a {@code long}. */
    int mostDigits() {
        return DIGITS_OF_A_LONG - stampDigits;
    }

    /** Returns its name as the settings and the ledger spell it. */
    public String spelling() {
        return name().toLowerCase(Locale.ROOT);
    }
}
