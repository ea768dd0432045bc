package dev.idgen.snowflake;

import static dev.idgen.snowflake.WorkerRows.BURST_MILLIS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.idgen.IdFormat;
import dev.idgen.IdRefusedException;
import dev.idgen.core.ManagedGenerator;
import dev.idgen.core.Reservations;
import dev.idgen.core.Supply;
import dev.idgen.ledger.Ledger;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Issues snowflake ids under one worker id, for all of an application's snowflake generators. */
public final class Snowflake {

    public static final String SIGNATURE = "snowflake";

    /**
     * @param worker the leased worker id, with the datacenter id in its high bits, or -1
     * @param clockOffsetMillis how far snowflake time is ahead of the ledger's clock
     */
    public record Status(int worker, long leaseMillisLeft, long clockOffsetMillis, long issued) {}

    /** The end of the burst allowance is kept for callers that have waited, so that busy ones cannot starve them. */
    private static final long UNHURRIED_BURST_MILLIS = BURST_MILLIS - 50;

    private static final String SUBJECT = "The snowflake generator";

    private final SnowflakeSettings settings;
    private final Reservations reservations;

    private volatile LeaseKeeper keeper;
    private long issuedBeforeKeeper;

    public Snowflake(SnowflakeSettings settings, Reservations reservations) {
        this.settings = settings;
        this.reservations = reservations;
        this.keeper = new LeaseKeeper(settings, reservations, 0);
    }

    /** Returns the largest id that any instance on this ledger may have issued. */
    public static long largestGranted(Ledger ledger) {
        return WorkerRows.largestGranted(ledger);
    }

    public ManagedGenerator generator(String name, IdFormat format) {
        return new SnowflakeGenerator(name, format, this);
    }

    public SnowflakeLayout layout() {
        return settings.layout();
    }

    public synchronized Status status() {
        Lease lease = keeper.lease();
        return new Status(
                lease == null ? -1 : lease.worker,
                lease == null ? 0 : Math.max(0, lease.ceiling() - keeper.clock.now()),
                keeper.clock.offsetMillis(),
                issuedBeforeKeeper + keeper.issued());
    }

    Supply supply() {
        Status status = status();
        SnowflakeLayout layout = settings.layout();
        long age = Math.max(0, keeper.clock.now() - layout.epoch().toEpochMilli());
        return new Supply(
                status.issued(),
                status.leaseMillisLeft() << layout.sequenceBits(),
                status.leaseMillisLeft() / 1000.0,
                Math.min(1, (double) age / SnowflakeLayout.mask(layout.timeBits())));
    }

    long nextId() {
        LeaseKeeper current = keeper;
        Lease lease = current.lease();
        if (lease != null) {
            long now = current.clock.now();
            long slot = lease.take(1, now, now + UNHURRIED_BURST_MILLIS);
            if (slot != Lease.REFUSED) {
                return lease.id(slot);
            }
        }
        long[] id = new long[1];
        fill(id);
        return id[0];
    }

    void fill(long[] ids) {
        long deadline = reservations.deadline();
        long perMillisecond = 1L << settings.layout().sequenceBits();
        boolean waited = false;
        for (int filled = 0; filled < ids.length; ) {
            LeaseKeeper current = keeper;
            CompletableFuture<Boolean> change = current.nextChange();
            Lease lease = current.lease();
            long now = current.clock.now();
            int count = (int) Math.min(ids.length - filled, perMillisecond);
            long latest = now + (waited ? BURST_MILLIS : UNHURRIED_BURST_MILLIS);
            long slot = lease == null ? Lease.REFUSED : lease.take(count, now, latest);
            if (lease != null && slot != Lease.REFUSED) {
                for (int i = 0; i < count; i++) {
                    ids[filled++] = lease.id(slot + i);
                }
                continue;
            }
            if (lease != null && lease.isSpent(now)) {
                throw WorkerRows.spent(settings.layout());
            }
            if (!waited) {
                reservations.countWait();
                waited = true;
            }
            boolean tooFast = lease != null && latest < lease.ceiling();
            long until = tooFast ? reservations.scheduler().nanoTime() + MILLISECONDS.toNanos(1) : deadline;
            if (reservations.await(change, until)) {
                reservations.result(change, deadline, SUBJECT);
            }
            if (reservations.scheduler().nanoTime() - deadline >= 0) {
                throw reservations.timedOut(
                        SUBJECT,
                        tooFast
                                ? "the layout allows " + perMillisecond + " ids a millisecond."
                                : current.findsAllHeld() ? "no worker id is free." : null);
            }
        }
    }

    CompletableFuture<?> start() {
        LeaseKeeper current = keeper;
        CompletableFuture<Boolean> change = current.nextChange();
        return current.lease() != null ? CompletableFuture.completedFuture(true) : change;
    }

    CompletableFuture<?> drop() {
        LeaseKeeper old;
        Optional<Lease> held;
        synchronized (this) {
            old = keeper;
            held = old.stop();
            issuedBeforeKeeper += old.issued();
            keeper = new LeaseKeeper(settings, reservations, old.closeLease());
        }
        old.wakeWaiters();
        return held.map(lease -> reservations.call(ledger -> WorkerRows.handBack(ledger, lease)))
                .orElse(CompletableFuture.completedFuture(true));
    }

    /** Time cannot be raised, except over the short way that another instance's ids may be ahead. */
    void startAbove(long floor, String column) {
        SnowflakeLayout layout = settings.layout();
        long time = layout.epoch().toEpochMilli() + (floor >> layout.timeShift());
        LedgerClock clock = keeper.clock;
        if (floor == 0 || time < clock.now()) {
            return;
        }
        CompletableFuture<Long> sample = reservations.call(ledger -> {
            clock.sample(ledger);
            return clock.now();
        });
        long now = reservations.result(sample, reservations.startUpDeadline(), SUBJECT);
        if (floor >= layout.largestId() || time > now + settings.lease().toMillis()) {
            throw new IdRefusedException(
                    column + " has ids up to " + floor + ", which snowflake ids do not pass until "
                            + Instant.ofEpochMilli(time) + ".",
                    "Set idgen.snowflake.layout and idgen.snowflake.epoch to those of the existing ids, or use a"
                            + " generator with strategy: segment and segment.wide: true.");
        }
        synchronized (this) {
            keeper.startAbove(time);
        }
    }
}
