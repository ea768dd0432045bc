package dev.idgen.internal.scheduling;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor.DiscardPolicy;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.random.RandomGenerator;

/**
 * A few threads for all generators, and more while those are stuck, as on locked rows. The timer has its own, so that a
 * hung ledger cannot hold up a timeout.
 */
public final class ThreadScheduler implements Scheduler, AutoCloseable {

    /** How many ledger calls usually run at once. */
    public static final int WORKERS = 4;

    /** As when many scopes open a new day at once. Each worker takes a connection. */
    private static final int WORKERS_FOR_A_BACKLOG = 16;

    private static final int MOST_WORKERS = 64;
    private static final long STUCK_NANOS = MILLISECONDS.toNanos(100);

    private final ThreadPoolExecutor workers = new ThreadPoolExecutor(
            WORKERS, WORKERS, 0, SECONDS, new LinkedBlockingQueue<>(), daemons("idgen-worker"), new DiscardPolicy());
    private final ScheduledThreadPoolExecutor timer =
            new ScheduledThreadPoolExecutor(1, daemons("idgen-timer"), new DiscardPolicy());

    private final AtomicBoolean watchingQueue = new AtomicBoolean();

    public static ThreadFactory daemons(String name) {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        return task -> {
            // Whichever request starts the thread must not pass on its thread locals, such as its tenant.
            Thread thread = new Thread(null, task, name, 0, false);
            thread.setDaemon(true);
            thread.setContextClassLoader(loader);
            return thread;
        };
    }

    @Override
    public long nanoTime() {
        return System.nanoTime();
    }

    @Override
    public void execute(Runnable task) {
        workers.execute(task);
        watchQueue();
    }

    private void watchQueue() {
        Runnable first = workers.getQueue().peek();
        if (first != null && watchingQueue.compareAndSet(false, true)) {
            schedule(() -> addWorkersIfStuck(first), STUCK_NANOS);
        }
    }

    private void addWorkersIfStuck(Runnable wasFirst) {
        Runnable first = workers.getQueue().peek();
        if (first == null) {
            resize(WORKERS);
        } else if (first.equals(wasFirst)) {
            resize(Math.max(workers.getCorePoolSize(), Math.min(MOST_WORKERS, 2 * workers.getPoolSize())));
        } else if (workers.getQueue().size() > WORKERS_FOR_A_BACKLOG) {
            resize(Math.max(workers.getCorePoolSize(), WORKERS_FOR_A_BACKLOG));
        }
        watchingQueue.set(false);
        watchQueue();
    }

    /** A thread that is too many ends once its call is over. */
    private void resize(int threads) {
        workers.setMaximumPoolSize(MOST_WORKERS);
        workers.setCorePoolSize(threads);
        workers.setMaximumPoolSize(threads);
    }

    @Override
    public void schedule(Runnable task, long delayNanos) {
        var unused = timer.schedule(task, delayNanos, NANOSECONDS);
    }

    @Override
    public boolean await(CompletableFuture<?> future, long timeoutNanos) throws InterruptedException {
        try {
            future.get(timeoutNanos, NANOSECONDS);
            return true;
        } catch (ExecutionException | TimeoutException e) {
            return future.isDone();
        }
    }

    @Override
    public RandomGenerator random() {
        return ThreadLocalRandom.current();
    }

    @Override
    public boolean isClosed() {
        return workers.isShutdown();
    }

    @Override
    public void close() {
        timer.shutdownNow();
        // Running calls finish: an interrupt would close a file channel under an embedded database.
        workers.shutdown();
        workers.getQueue().clear();
        try {
            workers.awaitTermination(10, SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
