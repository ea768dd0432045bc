package dev.idgen.internal.datasource;

import com.alibaba.druid.pool.DruidDataSource;
import com.alibaba.druid.pool.DruidPooledConnection;
import com.alibaba.druid.proxy.jdbc.ConnectionProxy;
import java.sql.Connection;
import java.sql.SQLException;

/** Has a Druid pool open a connection that it does not keep. */
record DruidAccess(DruidDataSource pool) implements DirectAccess {

    static DirectAccess to(Object pool) {
        return new DruidAccess((DruidDataSource) pool);
    }

    static Connection pastFilters(Connection borrowed) {
        return borrowed instanceof DruidPooledConnection pooled
                        && pooled.getConnection() instanceof ConnectionProxy filtered
                ? filtered.getRawObject()
                : borrowed;
    }

    @Override
    public Connection connect() throws SQLException {
        // Only now does it find its driver, and decrypt its password.
        pool.init();
        Connection connection = pool.createPhysicalConnection().getPhysicalConnection();
        // Filters have their say in connecting. But the wall filter's rules are for the application's statements.
        return connection instanceof ConnectionProxy filtered
                ? NewConnection.closedBy(filtered, filtered.getRawObject())
                : connection;
    }

    @Override
    public boolean filtersStatements() {
        return !pool.getProxyFilters().isEmpty();
    }

    @Override
    public boolean routes() {
        return DataSources.isSharded(pool.getUrl());
    }
}
