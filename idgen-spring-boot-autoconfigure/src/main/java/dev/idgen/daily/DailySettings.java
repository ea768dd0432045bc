package dev.idgen.daily;

import dev.idgen.segment.SegmentSettings;
import java.time.ZoneId;

/**
 * @param digits the digits after the date
 * @param initialValue each period's first number
 * @param localBlock how many numbers an instance takes from Redis ahead of need; 1 for none
 * @param segment sizes the ranges that come from the ledger
 */
public record DailySettings(
        ZoneId zone, Period period, int digits, long initialValue, int localBlock, SegmentSettings segment) {

    /** Returns what one step of the date adds to an id. */
    long scale() {
        return (long) Math.pow(10, digits);
    }
}
