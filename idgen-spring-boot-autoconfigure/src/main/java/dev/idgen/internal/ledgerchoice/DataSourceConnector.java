package dev.idgen.internal.ledgerchoice;

import dev.idgen.IdRefusedException;
import dev.idgen.internal.datasource.DataSources;
import dev.idgen.internal.datasource.DirectAccess;
import dev.idgen.internal.sql.Connector;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Connects where a {@code DataSource} does. It looks afresh each time, since the pool or its password may have changed. */
final class DataSourceConnector implements Connector {

    private final DataSource source;
    private final boolean dedicated;
    private final SchemaCheck schemaCheck = new SchemaCheck();
    private final DefaultTarget defaultTarget = new DefaultTarget();

    private DataSourceConnector(DataSource source, boolean dedicated) {
        this.source = source;
        this.dedicated = dedicated;
    }

    /**
     * Refuses at once if there is no way to connect.
     *
     * @param dedicated whether it was given for the ledger, which may then borrow from it as a last resort
     */
    static Connector to(DataSource source, boolean dedicated) {
        DataSourceConnector connector = new DataSourceConnector(source, dedicated);
        connector.presentWay();
        return connector;
    }

    @Override
    public Connection connect() throws SQLException {
        return presentWay().connect();
    }

    private Connector presentWay() {
        if (!DataSources.routes(source)) {
            return wayTo(source);
        }
        Connector way = wayTo(defaultTarget.of(source));
        return () -> defaultTarget.unlessReplica(way.connect());
    }

    private Connector wayTo(DataSource database) {
        Optional<DirectAccess> direct = DirectAccess.to(database);
        if (direct.isPresent()) {
            refuseRouting(direct.get().routes());
            return direct.get();
        }
        DataSource plain = DataSources.unwrap(database);
        Optional<CopiedSettings> copied = CopiedSettings.of(plain);
        if (copied.isPresent()) {
            refuseRouting(copied.get().routes());
            return () -> schemaCheck.connect(copied.get().connector(), plain);
        }
        if (dedicated && !(plain instanceof SingleConnectionDataSource)) {
            return database::getConnection;
        }
        throw new IdRefusedException(
                "idgen cannot tell which database is behind the application's "
                        + plain.getClass().getSimpleName() + ".",
                LedgerConnection.FIX);
    }

    private static void refuseRouting(boolean routes) {
        if (routes) {
            throw new IdRefusedException(
                    "The DataSource routes to several databases, and idgen does not guess which holds the ledger.",
                    LedgerConnection.FIX);
        }
    }
}
