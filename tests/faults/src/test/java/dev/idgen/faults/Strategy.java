package dev.idgen.faults;

import java.util.List;
import java.util.Locale;

enum Strategy {
    SEGMENT,
    SNOWFLAKE,
    SEGMENT_DAILY,
    REDIS_DAILY;

    static final List<Strategy> ALL = List.of(values());

    /** The strategy's name in properties, and the name of its generator in these tests. */
    String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
