package dev.idgen.tests;

import static dev.idgen.tests.RoutersTest.behind;
import static dev.idgen.tests.RoutersTest.plain;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.servers.Database;
import dev.idgen.servers.DatabaseReplica;
import dev.idgen.servers.DatabaseServer;
import dev.idgen.servers.Engine;
import dev.idgen.tests.RoutersTest.KeyedRouter;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ReplicaAsDefaultTest {

    /** MariaDB's replica here takes writes, so nothing else would stop a ledger from being made in it. */
    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MARIADB"})
    void aReplicaHoldsNoLedgerUntilItIsPromoted(Engine engine) {
        try (DatabaseServer server = DatabaseServer.start(engine)) {
            Database primary = server.newDatabase();
            DatabaseReplica replica = server.replica();
            replica.awaitCaughtUp();
            App.Builder app = behind(new KeyedRouter(plain(primary.on(replica)), Map.of("write", plain(primary))))
                    .with("idgen.generators.order.strategy=segment");

            assertThat(app.refusal()).contains("is a replica", "idgen.ledger.jdbc.url");

            replica.promote();
            assertThat(app.<Long>once(running -> running.ids("order").nextId())).isOne();
        }
    }
}
