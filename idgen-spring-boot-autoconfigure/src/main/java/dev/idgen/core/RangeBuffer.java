package dev.idgen.core;

import dev.idgen.IdRefusedException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Issues ids from reserved ranges, and reserves more before they run out.
 *
 * <p>Ids are unique because each position in a window is won by one atomic add. They rise because one fetch runs at a
 * time, ranges are used in order, and a window is replaced only when it is spent or dropped. Everything but that add
 * happens under this object's lock, which is never held while waiting. Callers that wait are served in order of
 * arrival before a new window is published, so none can starve.
 */
public final class RangeBuffer {

    private static final class Waiter {
        final long[] ids;
        final CompletableFuture<long[]> served = new CompletableFuture<>();
        int filled;

        Waiter(long[] ids, int filled) {
            this.filled = filled;
            this.ids = ids;
        }
    }

    /** What a pass under the lock leaves to do outside it: a fetch of {@code count} ids, if any, and callers to wake. */
    private record Turn(
            @Nullable Object fetch,
            long count,
            List<Waiter> done,
            @Nullable IdRefusedException refusal) {}

    private static final Range NOTHING = new Range(0, 0, 1);
    private static final int LOOKS_PER_RESERVE = 32;
    /** After this a call asks again, since an operator may have mended the ledger. */
    private static final long REFUSAL_NANOS = 1_000_000_000;

    private final String subject;
    private final RangeSource source;
    private final Reservations reservations;
    private final Scheduler scheduler;
    private final Traffic traffic;
    private final Deque<Range> ahead = new ArrayDeque<>();
    private final Set<Waiter> waiters = new LinkedHashSet<>();

    private volatile Window window = new Window(NOTHING);
    private long idsAhead;
    private long idsOwed;
    private long issuedBeforeWindow;
    private boolean prefetching;
    private int failures;
    private @Nullable IdRefusedException refusal;
    private long refusedAt;
    private CompletableFuture<Boolean> stocked = new CompletableFuture<>();

    /** Identifies the fetch under way, including its back-off. The reply to any other is discarded. */
    private @Nullable Object fetch;

    public RangeBuffer(String subject, RangeSource source, Steps steps, Reservations reservations) {
        this.subject = subject;
        this.source = source;
        this.reservations = reservations;
        this.scheduler = reservations.scheduler();
        this.traffic = new Traffic(steps, scheduler.nanoTime());
    }

    public long next() {
        Window current = window;
        long position = current.take(1);
        return position < current.checkpoint ? current.id(position) : slowNext(current, position);
    }

    private long slowNext(Window current, long position) {
        if (position < current.count) {
            refill();
            return current.id(position);
        }
        long[] id = new long[1];
        fillInTurn(new Waiter(id, 0));
        return id[0];
    }

    public void fill(long[] ids) {
        Window current = window;
        long position = current.take(ids.length);
        int filled = current.copy(position, ids, 0);
        if (filled < ids.length) {
            fillInTurn(new Waiter(ids, filled));
        } else if (position + filled > current.checkpoint) {
            refill();
        }
    }

    private void fillInTurn(Waiter waiter) {
        long deadline = reservations.deadline();
        Turn turn;
        synchronized (this) {
            prefetching = true;
            if (refusal != null && scheduler.nanoTime() - refusedAt > REFUSAL_NANOS) {
                refusal = null;
            }
            waiters.add(waiter);
            idsOwed += waiter.ids.length - waiter.filled;
            turn = takeTurn();
        }
        carryOut(turn);
        if (!waiter.served.isDone()) {
            reservations.countWait();
        }
        try {
            reservations.result(waiter.served, deadline, subject);
        } catch (RuntimeException e) {
            dismiss(waiter);
            throw e;
        }
    }

    /** Starts to reserve ahead. The future completes once a call would not have to wait. */
    public CompletableFuture<?> start() {
        CompletableFuture<?> ready;
        synchronized (this) {
            prefetching = true;
            ready = stocked;
            if (traffic.shortfall(0) == 0) {
                stocked.complete(true);
            }
        }
        refill();
        return ready;
    }

    /** Forgets all ranges, including one on its way. Nothing more is reserved until the next call or start. */
    public void drop() {
        synchronized (this) {
            issuedBeforeWindow += window.close();
            window = new Window(NOTHING);
            ahead.clear();
            idsAhead = 0;
            prefetching = false;
            refusal = null;
            fetch = null;
            stocked = new CompletableFuture<>();
        }
        refill();
    }

    /** Drops all ranges, unless they are known to lie above the floor. */
    public void dropUpTo(long floor) {
        Window current = window;
        long used = current.used();
        // Later ranges are higher than any id that was issued, or that is next.
        if (current.count == 0 || current.id(Math.min(used, current.count - 1)) <= floor) {
            drop();
        }
    }

    public synchronized Supply supply(double used) {
        traffic.observe(issued(), scheduler.nanoTime());
        return new Supply(issued(), reserve(), reserve() == 0 ? 0 : reserve() / traffic.idsPerSecond(), used);
    }

    private long issued() {
        return issuedBeforeWindow + window.used();
    }

    private long reserve() {
        return window.count - window.used() + idsAhead;
    }

    private synchronized void dismiss(Waiter waiter) {
        if (waiters.remove(waiter)) {
            idsOwed -= waiter.ids.length - waiter.filled;
        }
    }

    /** Returns the waiters that have all their ids, or are refused. */
    private List<Waiter> serveWaiters() {
        List<Waiter> done = new ArrayList<>();
        Window current = window;
        for (Iterator<Waiter> line = waiters.iterator(); line.hasNext(); ) {
            Waiter waiter = line.next();
            while (!take(current, waiter) && !ahead.isEmpty()) {
                issuedBeforeWindow += current.count;
                current = new Window(ahead.remove());
                idsAhead -= current.count;
            }
            if (waiter.filled < waiter.ids.length && refusal == null) {
                break;
            }
            idsOwed -= waiter.ids.length - waiter.filled;
            done.add(waiter);
            line.remove();
        }
        window = current;
        return done;
    }

    /** Returns whether the waiter now has all its ids. */
    private boolean take(Window from, Waiter waiter) {
        int start = waiter.filled;
        waiter.filled = from.copy(from.take(waiter.ids.length - start), waiter.ids, start);
        idsOwed -= waiter.filled - start;
        return waiter.filled == waiter.ids.length;
    }

    private void refill() {
        carryOut(takeTurn());
    }

    private synchronized Turn takeTurn() {
        List<Waiter> done = serveWaiters();
        long reserve = reserve();
        window.checkpoint = Math.min(window.count, window.used() + reserve / LOOKS_PER_RESERVE + 1);
        long count = 0;
        if (fetch == null && refusal == null) {
            traffic.observe(issued(), scheduler.nanoTime());
            count = Math.max(idsOwed, prefetching ? traffic.shortfall(reserve - idsOwed) : 0);
            fetch = count == 0 ? null : new Object();
        }
        return new Turn(count == 0 ? null : fetch, count, done, refusal);
    }

    /** The fetch goes first, so that it is under way while the callers wake up. */
    private void carryOut(Turn turn) {
        if (turn.fetch() != null) {
            fetch(turn.fetch(), turn.count());
        }
        for (Waiter waiter : turn.done()) {
            if (waiter.filled == waiter.ids.length) {
                waiter.served.complete(waiter.ids);
            } else {
                waiter.served.completeExceptionally(turn.refusal());
            }
        }
    }

    private void fetch(Object thisFetch, long count) {
        var unused = source.reserve(count).whenComplete((range, failure) -> {
            if (failure == null) {
                finish(thisFetch, range, null);
            } else if (Outage.unwrap(failure) instanceof IdRefusedException refused) {
                finish(thisFetch, null, refused);
            } else {
                scheduler.schedule(() -> finish(thisFetch, null, null), backoff());
            }
        });
    }

    private synchronized long backoff() {
        return reservations.backoffNanos(failures++);
    }

    private void finish(Object finished, @Nullable Range range, @Nullable IdRefusedException refused) {
        Turn turn;
        synchronized (this) {
            if (fetch != finished) {
                return;
            }
            fetch = null;
            refusal = refused;
            if (range != null) {
                failures = 0;
                ahead.add(range);
                idsAhead += range.count();
                stocked.complete(true);
            } else if (refused != null) {
                refusedAt = scheduler.nanoTime();
                stocked.completeExceptionally(refused);
            }
            turn = takeTurn();
        }
        carryOut(turn);
    }
}
