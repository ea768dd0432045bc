package dev.idgen.autoconfigure;

import static dev.idgen.autoconfigure.Checks.between;
import static dev.idgen.autoconfigure.Checks.invalid;

import dev.idgen.IdFormat;
import dev.idgen.IdRefusedException;
import dev.idgen.core.Site;
import dev.idgen.core.Steps;
import dev.idgen.daily.DailySettings;
import dev.idgen.daily.Period;
import dev.idgen.segment.SegmentSettings;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings that each generator may override. A {@code path} parameter is where they stand, for messages.
 *
 * @param strategy How this generator makes its ids.
 */
record GeneratorProperties(
        @DefaultValue("segment") Strategy strategy,
        @DefaultValue Segment segment,
        @DefaultValue Daily daily,
        @DefaultValue Format format) {

    enum Strategy {
        SEGMENT,
        SNOWFLAKE,
        REDIS_DAILY,
        SEGMENT_DAILY
    }

    /**
     * @param step Smallest range to reserve. Ranges grow with the traffic.
     * @param maxStep Largest range to reserve. If it and the step are 1, nothing is reserved ahead.
     * @param initialValue Lowest id. Lowering it never moves a counter back.
     * @param wide Whether ids may pass 2^53 - 1, the largest number that JavaScript reads exactly.
     * @param shards Number of shards, for ids that share the shard of a key. 1 for none.
     * @param increment Distance between the ids of one site, where sites have ledgers of their own. It cannot change
     *     later.
     * @param offset This site's number, from 1 to the increment.
     */
    record Segment(
            @DefaultValue("1000") long step,
            @DefaultValue("1000000000") long maxStep,
            @DefaultValue("1") long initialValue,
            @DefaultValue("false") boolean wide,
            @DefaultValue("1") int shards,
            @DefaultValue("1") int increment,
            @DefaultValue("1") int offset) {

        /** A failover skips ten times this far. */
        private static final long LARGEST_STEP = 1_000_000_000;

        SegmentSettings settings(String path) {
            between(path + ".segment.step", step, 1, LARGEST_STEP);
            between(path + ".segment.max-step", maxStep, step, LARGEST_STEP);
            between(path + ".segment.initial-value", initialValue, 1, Long.MAX_VALUE);
            between(path + ".segment.shards", shards, 1, 1_000_000);
            between(path + ".segment.increment", increment, 1, 1000);
            between(path + ".segment.offset", offset, 1, increment);
            if (!BigInteger.valueOf(shards).gcd(BigInteger.valueOf(increment)).equals(BigInteger.ONE)) {
                throw invalid(
                        path + ".segment.increment",
                        increment,
                        "a number that has no factor in common with the " + shards + " shards, such as 7 or 13");
            }
            return new SegmentSettings(new Steps(step, maxStep), initialValue, wide, new Site(increment, offset));
        }
    }

    /**
     * @param zone Time zone in which the date changes, such as Asia/Shanghai or UTC. A daily strategy needs one.
     * @param period How often the number starts again at 1.
     * @param digits Digits after the date. A day with more than 8 gives ids that JavaScript cannot read as numbers.
     * @param initialValue First number of each period. Raise it to stay clear of a counter that is being replaced.
     * @param localBlock Numbers that an instance takes from Redis at once. Above 1 it is faster, but numbers no longer
     *     rise across instances.
     */
    record Daily(
            @Nullable String zone,
            @DefaultValue("day") Period period,
            @DefaultValue("8") int digits,
            @DefaultValue("1") long initialValue,
            @DefaultValue("1") int localBlock) {

        DailySettings settings(String path, SegmentSettings segment) {
            between(path + ".daily.digits", digits, 1, period.mostDigits());
            between(path + ".daily.initial-value", initialValue, 1, (long) Math.pow(10, digits) - 1);
            between(path + ".daily.local-block", localBlock, 1, 1_000_000);
            return new DailySettings(zoneId(path + ".daily.zone"), period, digits, initialValue, localBlock, segment);
        }

        private ZoneId zoneId(String property) {
            String typed = Objects.requireNonNullElse(zone, period == Period.NEVER ? "UTC" : "")
                    .strip();
            if (typed.isEmpty()) {
                throw new IdRefusedException(
                        "A daily strategy needs " + property + ", so that all instances change the date together.",
                        "Set it to a time zone such as Asia/Shanghai or UTC.");
            }
            try {
                return ZoneId.of(ZoneId.getAvailableZoneIds().stream()
                        .filter(typed.replace(' ', '_')::equalsIgnoreCase)
                        .findAny()
                        .orElse(typed.toUpperCase(Locale.ROOT)));
            } catch (DateTimeException e) {
                throw invalid(property, typed, "a time zone such as Asia/Shanghai, UTC or \"+08:00\" (in quotes)");
            }
        }
    }

    /**
     * @param prefix Text in front of the number in string ids.
     * @param padding Least number of digits in string ids, filled with zeros.
     * @param encoding Digits of string ids. base32 is Crockford's.
     */
    record Format(
            @DefaultValue("") String prefix,
            @DefaultValue("0") int padding,
            @DefaultValue("decimal") IdFormat.Encoding encoding) {

        IdFormat settings(String path) {
            between(path + ".format.padding", padding, 0, 64);
            if (!prefix.matches("[^\\p{Cc}\\p{Z}]{0,64}")) {
                throw invalid(
                        path + ".format.prefix",
                        prefix,
                        "up to 64 characters with no spaces (a .properties file needs Unicode escapes for those beyond Latin-1)");
            }
            return new IdFormat(prefix, padding, encoding);
        }
    }
}
