package dev.idgen.snowflake;

import java.time.Duration;

/**
 * @param firstWorker the lowest worker id that may be claimed, with the datacenter id in its high bits
 * @param lastWorker the highest one; equal to the first for a fixed worker id
 */
public record SnowflakeSettings(SnowflakeLayout layout, int firstWorker, int lastWorker, Duration lease) {

    boolean fixedWorker() {
        return firstWorker == lastWorker;
    }
}
