package dev.idgen.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import dev.idgen.tests.Entities.Item;
import jakarta.persistence.EntityManagerFactory;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hibernate.SessionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@ExtendWith(OutputCaptureExtension.class)
class FailedFlushTest {

    @Test
    void rowsImportedAmongTheNextIdsCostOneSaveBatchedOrNot(CapturedOutput log) {
        Database database = Engine.H2.newDatabase();
        try (App app = App.on(database).entities(Item.class).start()) {
            SessionFactory sessions = app.bean(EntityManagerFactory.class).unwrap(SessionFactory.class);
            for (int batch : List.of(1, 3)) {
                Runnable save = () -> sessions.inTransaction(session -> {
                    session.setJdbcBatchSize(batch);
                    Stream.generate(Item::new).limit(batch).forEach(session::persist);
                });
                save.run();
                database.execute("insert into item select (select max(id) from item) + x from system_range(1, 20)");

                assertThatThrownBy(save::run).hasStackTraceContaining("primary key violation");
                IntStream.range(0, 5).forEach(i -> save.run());
            }
        }

        assertThat(database.queryLong("select count(*) from item")).isEqualTo(2 * 20 + 6 + 6 * 3);
        assertThat(log.getOut()).contains("ids that idgen had reserved", "Item.id");
    }
}
