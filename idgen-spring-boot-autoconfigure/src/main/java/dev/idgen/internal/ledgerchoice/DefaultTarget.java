package dev.idgen.internal.ledgerchoice;

import dev.idgen.IdRefusedException;
import dev.idgen.internal.datasource.DataSources;
import dev.idgen.internal.dialect.Dialect;
import dev.idgen.internal.dialect.Dialects;
import dev.idgen.internal.sql.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.support.JdbcUtils;

/** Finds the one database behind a router that every instance takes for the ledger. */
final class DefaultTarget {

    private static final int TIMEOUT_SECONDS = 10;

    private volatile @Nullable DataSource chosen;
    private volatile boolean isPrimary;

    /** Some applications switch databases by changing the default. The ledger stays for as long as its target does. */
    DataSource of(DataSource router) {
        DataSource earlier = chosen;
        if (earlier != null && DataSources.targets(router).orElse(List.of()).contains(earlier)) {
            return earlier;
        }
        List<DataSource> defaults = DataSources.defaultTargets(router);
        if (defaults.size() != 1) {
            throw new IdRefusedException(
                    "The DataSource routes to several databases, "
                            + (defaults.isEmpty() ? "and has no default one" : "also by default")
                            + ", and idgen does not guess which holds the ledger.",
                    LedgerConnection.FIX);
        }
        isPrimary = false;
        chosen = defaults.get(0);
        return defaults.get(0);
    }

    /** Asks until the answer is no. A server that is demoted later is a failover, which the ledger waits out. */
    Connection unlessReplica(Connection connection) throws SQLException {
        try {
            Dialect dialect = Dialects.of(connection);
            Sql sql = new Sql(connection, TIMEOUT_SECONDS);
            if (!isPrimary && dialect.followsAnother(sql)) {
                throw new IdRefusedException(
                        "The default target of the routing DataSource, " + sql.location()
                                + ", is a replica, so it cannot hold the ledger.",
                        LedgerConnection.FIX);
            }
            isPrimary = true;
            return connection;
        } catch (SQLException | RuntimeException e) {
            JdbcUtils.closeConnection(connection);
            throw e;
        }
    }
}
