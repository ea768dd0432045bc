package dev.idgen.internal.column;

import dev.idgen.IdRefusedException;
import dev.idgen.internal.daily.DailySpace;
import dev.idgen.internal.daily.Period;
import dev.idgen.internal.gapless.GaplessSpace;
import dev.idgen.internal.generator.IdSpace;
import dev.idgen.internal.input.Names;
import dev.idgen.internal.ledger.LedgerKeys;
import dev.idgen.internal.segment.SegmentSpace;
import dev.idgen.internal.segment.TakeoverRange;
import dev.idgen.internal.snowflake.SnowflakeSpace;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads back the signatures that the ledger stores. */
final class IdSpaces {

    private static final Pattern TAKEOVER = Pattern.compile(LedgerKeys.SEGMENT + "(.+)@(\\d+)");
    private static final Pattern SEGMENT = Pattern.compile(LedgerKeys.SEGMENT + "(.+)");
    private static final Pattern DAILY =
            Pattern.compile(LedgerKeys.DAILY + "(.+):(day|week|month|quarter|year)-(\\d+)");

    private IdSpaces() {}

    /** Returns nothing for an empty text. */
    static Optional<IdSpace> parse(String signature) {
        return signature.isEmpty() ? Optional.empty() : Optional.of(read(signature));
    }

    /** Counted, dated and time-based ids do, unless a table's rows have put one kind above another. */
    static boolean lieFarApart(IdSpace one, IdSpace other) {
        Set<Class<?>> kinds = Set.of(SegmentSpace.class, DailySpace.class, SnowflakeSpace.class);
        return one.getClass() != other.getClass() && kinds.contains(one.getClass()) && kinds.contains(other.getClass());
    }

    private static IdSpace read(String signature) {
        Matcher parts = TAKEOVER.matcher(signature);
        if (parts.matches()) {
            return new TakeoverRange(parts.group(1), Long.parseLong(parts.group(2)));
        }
        if (parts.usePattern(SEGMENT).matches()) {
            return new SegmentSpace(parts.group(1));
        }
        if (parts.usePattern(DAILY).matches()) {
            Period period = Period.valueOf(parts.group(2).toUpperCase(Locale.ROOT));
            return new DailySpace(parts.group(1), period, Integer.parseInt(parts.group(3)));
        }
        if (signature.startsWith(LedgerKeys.SCOPE)) {
            return new ScopedSpace(signature);
        }
        if (signature.startsWith(GaplessSpace.PREFIX)) {
            return new GaplessSpace(signature);
        }
        if (signature.equals(new SnowflakeSpace().signature())) {
            return new SnowflakeSpace();
        }
        throw new IdRefusedException(
                "The ledger says that a column has its ids from " + Names.quote(signature)
                        + ", which this release does not know.",
                "Run the release of idgen that wrote it.");
    }
}
