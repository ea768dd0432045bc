package dev.idgen.internal.datasource;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.support.JdbcUtils;
import org.springframework.util.StringUtils;

/** Sets up a new connection as its pool would. A step that fails closes it. */
record NewConnection(Connection connection) {

    private interface Step {
        void run() throws SQLException;
    }

    /** Returns a connection that leaves its closing to whatever opened it. */
    static Connection closedBy(AutoCloseable opener, Connection connection) {
        return (Connection) Proxy.newProxyInstance(
                NewConnection.class.getClassLoader(), new Class<?>[] {Connection.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("close")) {
                        opener.close();
                        return null;
                    }
                    try {
                        return method.invoke(connection, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getTargetException();
                    }
                });
    }

    NewConnection inCatalog(@Nullable String catalog) throws SQLException {
        return StringUtils.hasText(catalog) ? after(() -> connection.setCatalog(catalog)) : this;
    }

    NewConnection inSchema(@Nullable String schema) throws SQLException {
        return StringUtils.hasText(schema) ? after(() -> connection.setSchema(schema)) : this;
    }

    void autoCommitting() throws SQLException {
        after(() -> connection.setAutoCommit(true));
    }

    NewConnection afterRunning(@Nullable String... statements) throws SQLException {
        return after(() -> {
            for (String sql : statements) {
                if (StringUtils.hasText(sql)) {
                    try (Statement statement = connection.createStatement()) {
                        statement.execute(sql);
                    }
                }
            }
        });
    }

    private NewConnection after(Step step) throws SQLException {
        try {
            step.run();
            return this;
        } catch (SQLException | RuntimeException e) {
            JdbcUtils.closeConnection(connection);
            throw e;
        }
    }
}
