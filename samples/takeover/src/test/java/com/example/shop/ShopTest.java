package com.example.shop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ShopTest {

    @Test
    void goesFromAutoIncrementToIdgenOnMysql() {
        Database database = Engine.MYSQL.newDatabase();

        run(database, "idgen.jpa.takeover.mode=dry-run", "spring.sql.init.mode=always");
        run(database);
        run(database, "idgen.jpa.takeover.mode=all-at-once");

        assertThat(database.queryLongs("select id from customer order by id"))
                .containsExactly(1L, 2L, 3L, 4L, 50_000_001L, 100_000_002L);
    }

    private static void run(Database database, String... settings) {
        ShopApplication.main(Stream.concat(Stream.of(database.springProperties()), Stream.of(settings))
                .map(setting -> "--" + setting)
                .toArray(String[]::new));
    }
}
