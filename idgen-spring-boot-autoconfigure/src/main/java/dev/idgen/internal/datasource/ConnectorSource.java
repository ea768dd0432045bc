package dev.idgen.internal.datasource;

import dev.idgen.internal.sql.Connector;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.AbstractDataSource;

/** Gives a connector the shape of a data source. */
public final class ConnectorSource extends AbstractDataSource {

    private final Connector connector;

    public ConnectorSource(Connector connector) {
        this.connector = connector;
    }

    @Override
    public Connection getConnection() throws SQLException {
        return connector.connect();
    }

    @Override
    public Connection getConnection(String username, String password) throws SQLException {
        throw new SQLFeatureNotSupportedException();
    }

    /** Lets a later check take over an attempt to connect that still hangs. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ConnectorSource same && connector.equals(same.connector);
    }

    @Override
    public int hashCode() {
        return connector.hashCode();
    }
}
