package dev.idgen.internal.ledger.jdbc;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;

import dev.idgen.internal.ledger.jdbc.LedgerPool.Work;
import dev.idgen.internal.sql.Connector;
import dev.idgen.internal.sql.Sql;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;

/**
 * One connection, used on a thread of its own so that the caller can walk away from it. After a statement has timed out,
 * a driver waits for its cancel request, which on a silent network takes 10 s with PostgreSQL's.
 */
final class WatchedConnection {

    private static final Logger LOG = System.getLogger(WatchedConnection.class.getName());

    private static final long TRUSTED_IDLE_NANOS = MILLISECONDS.toNanos(500);
    private static final int PING_SECONDS = 1;
    private static final int LOOK_EVERY_MILLIS = 100;

    /** In the end the ledger follows a changed address or a swapped pool, even if the old server stays up. */
    private static final long LIFETIME_NANOS = MINUTES.toNanos(30);

    /** Bounds one piece of work, of however many statements, with a driver that ignores the network timeout. */
    private static final int TIMEOUTS_FOR_ONE_WORK = 20;

    private final Connection connection;
    private final ExecutorService thread;
    private final int timeoutMillis;
    private final long openedAt = System.nanoTime();

    private volatile long usedAt = openedAt;
    private boolean prepared;

    private WatchedConnection(Connection connection, ExecutorService thread, int timeoutMillis) {
        this.connection = connection;
        this.thread = thread;
        this.timeoutMillis = timeoutMillis;
    }

    /** @param thread belongs to the connection from now on */
    static WatchedConnection open(Connector connector, ExecutorService thread, int timeoutMillis) throws SQLException {
        Connection connection = connector.connect();
        try {
            limitWaits(connection, timeoutMillis);
            // Only what differs is set, since a pooler passes session state on to its other clients.
            if (!connection.getAutoCommit()) {
                connection.setAutoCommit(true);
            }
            if (connection.isReadOnly()) {
                connection.setReadOnly(false);
            }
            return new WatchedConnection(connection, thread, timeoutMillis);
        } catch (SQLException | RuntimeException e) {
            closeQuietly(connection);
            throw e;
        }
    }

    private static void limitWaits(Connection connection, int timeoutMillis) throws SQLException {
        try {
            connection.setNetworkTimeout(Runnable::run, timeoutMillis);
        } catch (SQLFeatureNotSupportedException e) {
            LOG.log(Level.DEBUG, "The driver has no network timeout, so only the watch bounds its calls.");
        }
    }

    <T> T run(Work<?> preparation, Work<T> work) throws SQLException {
        return watch(sql -> {
            if (!prepared) {
                preparation.run(sql);
                prepared = true;
            }
            return work.run(sql);
        });
    }

    boolean mayBeStale() {
        return System.nanoTime() - usedAt > TRUSTED_IDLE_NANOS;
    }

    boolean answers() {
        try {
            return watch(sql -> connection.isValid(PING_SECONDS));
        } catch (SQLException | RuntimeException e) {
            return false;
        }
    }

    boolean isReusable() {
        try {
            return System.nanoTime() - openedAt < LIFETIME_NANOS && connection.getAutoCommit();
        } catch (SQLException e) {
            return false;
        }
    }

    private <T> T watch(Work<T> work) throws SQLException {
        // Shorter than the network timeout, so that the server stops waiting for a lock as well.
        Sql sql = new Sql(connection, timeoutMillis / 1000 * 2 / 3);
        Future<T> result = thread.submit(() -> work.run(sql));
        long start = System.nanoTime();
        try {
            while (true) {
                try {
                    return result.get(LOOK_EVERY_MILLIS, MILLISECONDS);
                } catch (TimeoutException stillRunning) {
                    checkWorthWaitingFor(System.nanoTime() - start);
                }
            }
        } catch (ExecutionException e) {
            if (e.getCause() instanceof RuntimeException unchecked) {
                throw unchecked;
            }
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof SQLException failure ? failure : new SQLException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SQLException("Interrupted while waiting for the database.", e);
        } finally {
            usedAt = System.nanoTime();
        }
    }

    /** A driver closes the connection at the network timeout, before it waits for its cancel request. */
    private void checkWorthWaitingFor(long waitedNanos) throws SQLException {
        long timeouts = waitedNanos / MILLISECONDS.toNanos(timeoutMillis);
        if (timeouts >= TIMEOUTS_FOR_ONE_WORK || (timeouts >= 1 && connection.isClosed())) {
            throw new SQLException("The database has not answered within " + timeoutMillis + " ms.", "08006");
        }
    }

    /** Returns at once. */
    void close(Runnable afterwards) {
        thread.execute(() -> {
            closeQuietly(connection);
            afterwards.run();
        });
        thread.shutdown();
    }

    private static void closeQuietly(Connection connection) {
        try (connection) {
            // JDBC leaves it to the driver whether closing commits.
            if (!connection.getAutoCommit()) {
                connection.rollback();
            }
        } catch (SQLException | RuntimeException e) {
            LOG.log(Level.DEBUG, "A connection could not be closed cleanly.", e);
        }
    }
}
