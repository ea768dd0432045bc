package dev.idgen.internal.datasource;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.springframework.util.ClassUtils;

/** The ways in which a check gets its connection to one of the application's databases. */
public enum Access {
    /** Borrows from the pool, unless that may reject idgen's statements. */
    AT_START,

    /** A pool of an unknown kind is borrowed from after all, since a rough copy of it might see another schema. */
    WHILE_CALLERS_WAIT;

    private static final boolean HAS_DRUID =
            ClassUtils.isPresent("com.alibaba.druid.pool.DruidPooledConnection", Access.class.getClassLoader());

    /** Returns a borrowed connection as one that rejects no statement. It must not be closed, nor its settings changed. */
    public static Connection pastFilters(Connection borrowed) {
        return HAS_DRUID ? DruidAccess.pastFilters(borrowed) : borrowed;
    }

    /** Makes a borrowed connection fit for a check, whose closing of it releases it. */
    public static Connection releasedBy(AutoCloseable release, Connection borrowed) throws SQLException {
        // On the pool's own connection, so that the pool sets it back.
        new NewConnection(NewConnection.closedBy(release, borrowed)).autoCommitting();
        return NewConnection.closedBy(release, pastFilters(borrowed));
    }

    public DataSource to(DataSource database) {
        return DirectAccess.to(database)
                .filter(direct -> this == WHILE_CALLERS_WAIT || direct.filtersStatements())
                .<DataSource>map(ConnectorSource::new)
                .orElseGet(() -> DataSources.unwrap(database));
    }
}
