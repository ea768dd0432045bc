package dev.idgen.internal.column.jdbc;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.idgen.internal.sql.Connector;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.Set;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * A caller's own connection, lent to a check on another thread while the caller waits. The check can only query. It
 * cannot end or spoil the caller's transaction, nor go on once the caller has the connection back.
 */
public final class LentConnection implements Connector, AutoCloseable {

    private static final Logger LOG = System.getLogger(LentConnection.class.getName());
    private static final Set<String> IGNORED = Set.of("setAutoCommit", "commit", "rollback");

    private final Connection connection;
    private final Semaphore free = new Semaphore(1);
    private final @Nullable Savepoint savepoint;
    private volatile @Nullable Statement latest;
    private volatile boolean takenBack;

    public LentConnection(Connection connection) {
        this.connection = connection;
        this.savepoint = savepointIn(connection);
    }

    private static @Nullable Savepoint savepointIn(Connection connection) {
        try {
            return connection.getAutoCommit() ? null : connection.setSavepoint();
        } catch (SQLException underJta) {
            return null;
        }
    }

    @Override
    public Connection connect() throws SQLException {
        if (!free.tryAcquire()) {
            throw new SQLException("The caller's connection is in use.");
        }
        return proxy(Connection.class, (proxy, method, arguments) -> {
            if (method.getName().equals("close")) {
                latest = null;
                free.release();
                return null;
            }
            if (IGNORED.contains(method.getName())) {
                return null;
            }
            Object result = call(connection, method, arguments);
            return result instanceof PreparedStatement statement ? queriesOnly(statement) : result;
        });
    }

    private PreparedStatement queriesOnly(PreparedStatement statement) {
        latest = statement;
        return proxy(PreparedStatement.class, (proxy, method, arguments) -> {
            if (method.getName().startsWith("execute") && !method.getName().equals("executeQuery")) {
                throw new SQLException("The caller's connection is lent for queries only.");
            }
            return call(statement, method, arguments);
        });
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(LentConnection.class.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private @Nullable Object call(Object target, Method method, Object[] arguments) throws Throwable {
        if (takenBack && !method.getName().equals("close")) {
            throw new SQLException("The caller has taken its connection back.");
        }
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            // On PostgreSQL, one missing table would fail every later statement.
            if (savepoint != null && e.getTargetException() instanceof SQLException && !takenBack) {
                connection.rollback(savepoint);
            }
            throw e.getTargetException();
        }
    }

    /** Takes the connection back, and stops a query that has outlasted the caller's patience. */
    @Override
    public void close() {
        takenBack = true;
        try {
            Statement running = latest;
            if (running != null && !running.isClosed()) {
                running.cancel();
            }
            if (free.tryAcquire(1, SECONDS) && savepoint != null) {
                connection.releaseSavepoint(savepoint);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (SQLException e) {
            LOG.log(Level.DEBUG, "A lent connection could not be tidied up.", e);
        }
    }
}
