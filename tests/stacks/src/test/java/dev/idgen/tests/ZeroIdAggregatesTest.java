package dev.idgen.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.DistributedId;
import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import org.junit.jupiter.api.Test;
import org.springframework.data.annotation.Id;
import org.springframework.data.jdbc.core.JdbcAggregateTemplate;

/** A root such as Kotlin's {@code val id: Long? = 0}. */
class ZeroIdAggregatesTest {

    record Memo(@Id @DistributedId Long id, String body) {}

    @Test
    void aBoxedZeroIsInsertedOrRefusedUnlessItsRowExists() {
        Database database = Stacks.database(Engine.H2, "create table memo (id bigint primary key, body varchar(9))");
        try (App app = App.on(database).start()) {
            JdbcAggregateTemplate memos = app.bean(JdbcAggregateTemplate.class);

            assertThat(memos.insert(new Memo(0L, "new")).id()).isPositive();
            Stacks.assertRefusal(() -> memos.save(new Memo(0L, "lost"))).contains("Memo.id", "val id: Long = 0");

            database.execute("insert into memo values (0, 'old')");
            memos.save(new Memo(0L, "renamed"));
            assertThat(memos.findById(0L, Memo.class).body()).isEqualTo("renamed");
        }
    }
}
