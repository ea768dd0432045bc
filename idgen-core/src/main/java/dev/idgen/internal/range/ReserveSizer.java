package dev.idgen.internal.range;

/**
 * Sizes a buffer's reserve. It counts recent ids with a 30 s decay and aims to hold 20 times that count: ten minutes of
 * steady traffic, yet never more than 20 times what was issued. Not thread-safe.
 */
final class ReserveSizer {

    private static final double DECAY_SECONDS = 30;
    private static final int RESERVE_FACTOR = 20;

    /** A counter that would rather leave no gap holds only its recent count, and only from this one on. */
    private static final int BUSY = 100;

    private Steps steps;
    private double recent;
    private long issuedBefore;
    private long observedAt;

    ReserveSizer(Steps steps, long now) {
        this.steps = steps;
        this.observedAt = now;
    }

    void limitTo(Steps smaller) {
        steps = steps.atMost(smaller.largest()).startingAtMost(smaller.smallest());
    }

    void observe(long issued, long now) {
        double age = Math.max(now - observedAt, 1) / 1e9 / DECAY_SECONDS;
        // The new ids count as spread evenly over the time since the last observation.
        recent = recent * Math.exp(-age) - (issued - issuedBefore) * Math.expm1(-age) / age;
        issuedBefore = issued;
        observedAt = now;
    }

    /** Returns how many ids to reserve now, or 0. */
    long shortfall(long reserve) {
        if (steps.onlyWhenBusy() && recent < BUSY) {
            return 0;
        }
        long wanted = (long) (steps.onlyWhenBusy() ? recent : recent * RESERVE_FACTOR);
        long target = clamp(wanted, 2 * steps.smallest(), 2 * steps.largest());
        return steps.largest() == 1 || reserve >= target - target / 4
                ? 0
                : clamp(target - reserve, steps.smallest(), steps.largest());
    }

    double idsPerSecond() {
        return recent / DECAY_SECONDS;
    }

    private static long clamp(long value, long low, long high) {
        return Math.max(low, Math.min(high, value));
    }
}
