package dev.idgen.core;

import dev.idgen.IdRefusedException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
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

    /** The inherited value counts the positions taken, and may pass {@code count}. */
    @SuppressWarnings("serial")
    private static final class Window extends AtomicLong {
        final long first;
        final long stride;
        final long count;

        /** Taking this position or a later one leaves the fast path, to look at the reserve. At most {@code count}. */
        volatile long checkpoint;

        Window(Range range) {
            this.first = range.first();
            this.stride = range.stride();
            this.count = range.count();
        }

        long used() {
            return Math.min(get(), count);
        }
    }

    private static final class Waiter {
        final long[] ids;
        final CompletableFuture<long[]> served = new CompletableFuture<>();
        int filled;

        Waiter(long[] ids) {
            this.ids = ids;
        }
    }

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
        long position = current.getAndIncrement();
        return position < current.checkpoint ? current.first + position * current.stride : slowNext(current, position);
    }

    private long slowNext(Window current, long position) {
        if (position < current.count) {
            refill();
            return current.first + position * current.stride;
        }
        long[] id = new long[1];
        fill(id);
        return id[0];
    }

    public void fill(long[] ids) {
        long deadline = reservations.deadline();
        Waiter waiter = new Waiter(ids);
        synchronized (this) {
            if (refusal != null && scheduler.nanoTime() - refusedAt > REFUSAL_NANOS) {
                refusal = null;
            }
            prefetching = true;
            waiters.add(waiter);
            idsOwed += ids.length;
            serveWaiters();
        }
        refill();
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
            issuedBeforeWindow += Math.min(window.getAndSet(window.count), window.count);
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

    private void serveWaiters() {
        Window current = window;
        for (Iterator<Waiter> line = waiters.iterator(); line.hasNext(); ) {
            Waiter waiter = line.next();
            while (!take(current, waiter) && !ahead.isEmpty()) {
                issuedBeforeWindow += current.count;
                current = new Window(ahead.remove());
                idsAhead -= current.count;
            }
            if (waiter.filled == waiter.ids.length) {
                waiter.served.complete(waiter.ids);
            } else if (refusal != null) {
                idsOwed -= waiter.ids.length - waiter.filled;
                waiter.served.completeExceptionally(refusal);
            } else {
                break;
            }
            line.remove();
        }
        window = current;
    }

    /** Returns whether the waiter now has all its ids. */
    private boolean take(Window from, Waiter waiter) {
        long[] ids = waiter.ids;
        int start = waiter.filled;
        long position = from.getAndAdd(ids.length - start);
        int end = start + (int) Math.max(0, Math.min(ids.length - start, from.count - position));
        long id = from.first + position * from.stride;
        for (int i = start; i < end; i++, id += from.stride) {
            ids[i] = id;
        }
        idsOwed -= end - start;
        waiter.filled = end;
        return end == ids.length;
    }

    private void refill() {
        long count;
        Object thisFetch;
        synchronized (this) {
            long reserve = reserve();
            window.checkpoint = Math.min(window.count, window.used() + reserve / LOOKS_PER_RESERVE + 1);
            if (fetch != null || refusal != null) {
                return;
            }
            traffic.observe(issued(), scheduler.nanoTime());
            count = Math.max(idsOwed, prefetching ? traffic.shortfall(reserve - idsOwed) : 0);
            if (count == 0) {
                return;
            }
            thisFetch = new Object();
            fetch = thisFetch;
        }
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
            serveWaiters();
        }
        refill();
    }
}
