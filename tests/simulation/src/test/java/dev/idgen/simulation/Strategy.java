package dev.idgen.simulation;

enum Strategy {
    SEGMENT,
    SNOWFLAKE,
    SEGMENT_DAILY,
    REDIS_DAILY;

    boolean isDaily() {
        return this == SEGMENT_DAILY || this == REDIS_DAILY;
    }
}
