package dev.idgen.internal.registry;

import java.util.Locale;

/** How a generator makes its ids. */
public enum Strategy {
    SEGMENT,
    SNOWFLAKE,
    REDIS_DAILY,
    SEGMENT_DAILY,
    GAPLESS;

    /** Whether it takes the {@code daily.*} settings. */
    public boolean isDaily() {
        return this == REDIS_DAILY || this == SEGMENT_DAILY || this == GAPLESS;
    }

    /** Returns its name as the settings spell it. */
    public String spelling() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
