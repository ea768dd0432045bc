package dev.idgen.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import dev.idgen.servers.FaultProxy;
import dev.idgen.tests.Entities.Item;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;

class FirstInsertTest {

    @Test
    void allWhoWaitForALedgerThatIsSilentShareOneThread() throws Exception {
        Database database = Engine.H2.newDatabase();
        Database ledger = Engine.POSTGRESQL.newDatabase();
        ExecutorService callers = Executors.newFixedThreadPool(200);
        try (FaultProxy network = FaultProxy.to(ledger);
                App app = App.on(database)
                        .entities(Item.class)
                        .with("spring.jpa.hibernate.ddl-auto=none", "spring.datasource.hikari.maximum-pool-size=200")
                        .with(
                                "idgen.timeout=500ms",
                                "idgen.ledger.jdbc.url="
                                        + ledger.through(network).url())
                        .with(
                                "idgen.ledger.jdbc.username=" + ledger.username(),
                                "idgen.ledger.jdbc.password=" + ledger.password())
                        .start()) {
            database.execute("create table item (id bigint primary key)");
            network.drop();

            List<Future<Item>> saves =
                    callers.invokeAll(Collections.<Callable<Item>>nCopies(400, () -> app.save(new Item())));

            assertThat(saves)
                    .allSatisfy(save -> assertThatThrownBy(save::get).hasMessageContaining("Checking the tables"));
            assertThat(Thread.getAllStackTraces().keySet())
                    .filteredOn(thread -> thread.getName().equals("idgen-table-check"))
                    .hasSizeLessThan(3);
            network.pass();
            Awaitility.await()
                    .atMost(Duration.ofSeconds(60))
                    .ignoreExceptions()
                    .until(() -> app.save(new Item()).id > 0);
        } finally {
            callers.shutdownNow();
        }
    }
}
