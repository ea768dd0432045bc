package dev.idgen.internal.range;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;

import dev.idgen.internal.ledger.GuardedLedger;
import dev.idgen.internal.ledger.LedgerKeys;
import dev.idgen.internal.ledger.Losses;
import dev.idgen.ledger.LedgerEntry;
import java.util.Objects;
import java.util.stream.LongStream;

/**
 * Works out how far a counter has to skip so that it lands above the grants that the ledger may have lost.
 *
 * @param row as it is now, which may be absent because it was lost too
 */
public record Skip(CounterSpec spec, LedgerEntry row, Losses losses) {

    /** An old backup lacks more than a lagging replica does, so a counter with ids to spare adds this for each second. */
    private static final long IDS_PER_SECOND_AT_RISK = 100_000;

    private static final long LONGEST_TIME_AT_RISK = DAYS.toMillis(366);

    /** Another instance's clock may have begun the period this much earlier. */
    private static final long CLOCK_DIFFERENCE = HOURS.toMillis(2);

    /** Returns how far a row has to skip before it is moved to a ledger that knows nothing of these losses. */
    public static long beforeMove(LedgerEntry row, Losses losses) {
        long unskipped =
                losses.count() + 1 - losses.firstAfter(CounterNote.of(row).skippedFor());
        boolean dated = LedgerKeys.isDated(row.key());
        return LongStream.rangeClosed(1, unskipped)
                .map(nth -> row.margin() / (dated ? nth : 1))
                .sum();
    }

    /** Returns how far to skip from the row's mark, or 0 if no loss concerns it. */
    long fromMark(GuardedLedger ledger) {
        // A row that is missing may have been made after an earlier loss, and so have started that much higher.
        long earlier = row.exists()
                ? 0
                : losses.skippedAtOnce().stream()
                        .filter(time -> concerns(time, ledger))
                        .count();
        return size(losses.firstAfter(CounterNote.of(row).skippedFor()), earlier * spec.margin(), ledger);
    }

    /** Returns how far to skip from a value that was granted when some losses were known, and so includes their skips. */
    long fromGrant(String historyThen, GuardedLedger ledger) {
        return size(losses.firstAfter(historyThen), 0, ledger);
    }

    private long size(long firstLoss, long extra, GuardedLedger ledger) {
        long margins = extra + margins(firstLoss, ledger);
        if (margins == 0) {
            return 0;
        }
        return margins + (spec.hasFewIds() ? Math.max(ownTraffic(), usualTraffic(ledger)) : timeAtRisk(firstLoss));
    }

    /** Twenty full margins would use up a day, so its second loss costs half a margin, its third a third, and so on. */
    private long margins(long firstLoss, GuardedLedger ledger) {
        long total = 0;
        long inPeriod = 0;
        for (long loss = 1; loss <= losses.count(); loss++) {
            if (concerns(losses.timeOf(loss), ledger)) {
                inPeriod++;
                long margin = Math.max(1, spec.margin() / (spec.period() == null ? 1 : inPeriod));
                total += loss < firstLoss ? 0 : margin + (long) (margin * lateness(loss, ledger));
            }
        }
        return total;
    }

    /**
     * Returns from 0 to 1, and more for a later loss. A backup may be older than an earlier loss, whose skip it then knows
     * nothing of. With skips of one size, the counter would land on the very ids that it issued after that one.
     */
    private double lateness(long loss, GuardedLedger ledger) {
        if (!spec.hasFewIds()) {
            return 0;
        }
        CounterSpec.Period period = spec.period();
        long since = Math.max(losses.timeOf(loss - 1), period == null ? Long.MIN_VALUE : periodStart(ledger));
        double part =
                (double) (losses.timeOf(loss) - since) / (period == null ? LONGEST_TIME_AT_RISK : period.length());
        // The root also sets losses apart that are only seconds from each other.
        return Math.sqrt(Math.max(0, Math.min(1, part)));
    }

    private boolean concerns(long timeOfLoss, GuardedLedger ledger) {
        return spec.period() == null || timeOfLoss > periodStart(ledger) - CLOCK_DIFFERENCE;
    }

    private long timeAtRisk(long firstLoss) {
        long millis = latestLoss() - losses.timeOf(firstLoss - 1);
        return Math.max(0, Math.min(millis, LONGEST_TIME_AT_RISK)) * IDS_PER_SECOND_AT_RISK / 1000;
    }

    /** Returns twice what the row's average rate gives for the time since its last write, or at most for its whole life. */
    private long ownTraffic() {
        CounterNote note = CounterNote.of(row);
        double unseen = Math.max(0, latestLoss() - note.written()) + CounterRow.NOTE_INTERVAL;
        double life = Math.max(0, note.written() - note.since()) + CounterRow.NOTE_INTERVAL;
        return (long) (2 * trafficOf(row) * Math.min(1, unseen / life));
    }

    /** Last night's backup knows nothing of today, so the latest period before this one has to tell. */
    private long usualTraffic(GuardedLedger ledger) {
        CounterSpec.Period period = spec.period();
        if (period == null) {
            return 0;
        }
        long unseen =
                latestLoss() - Math.max(periodStart(ledger), CounterNote.of(row).written());
        double share = Math.min(1.25, 2.0 * Math.max(0, unseen) / period.length());
        return period.earlierKeys().stream()
                .map(ledger::read)
                .filter(LedgerEntry::exists)
                .findFirst()
                .map(earlier -> (long) (share * Math.min(spec.limit(), trafficOf(earlier))))
                .orElse(0L);
    }

    /** An instance of release 0.1.0 skips all rows without saying so in their notes. */
    private long trafficOf(LedgerEntry counter) {
        CounterNote note = CounterNote.of(counter);
        long skips = losses.skippedAtOnce().stream()
                .filter(time -> time > note.since())
                .count();
        return Math.max(0, note.traffic(counter) - skips * counter.margin());
    }

    private long latestLoss() {
        return losses.allTimes().max().orElse(0);
    }

    /** Goes by the period's age, so that it does not matter how far the ledger's clock is from the application's. */
    private long periodStart(GuardedLedger ledger) {
        return ledger.estimatedTime()
                - Objects.requireNonNull(spec.period()).age().getAsLong();
    }
}
