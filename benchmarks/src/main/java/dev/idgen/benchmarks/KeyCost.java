package dev.idgen.benchmarks;

import com.fasterxml.uuid.Generators;
import com.fasterxml.uuid.NoArgGenerator;
import com.fasterxml.uuid.impl.UUIDUtil;
import dev.idgen.IdGenerator;
import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;

/** What the type of the primary key costs on InnoDB, in a table with one secondary index. */
final class KeyCost {

    private record Cost(double rate, double megabytes) {}

    private static final int BATCH = 1000;

    private KeyCost() {}

    static void compare(Report report) {
        int rows = report.size(2_000_000, BATCH);
        Database database = Engine.MYSQL.newDatabase();
        database.execute("set global innodb_buffer_pool_size = 134217728");
        try (ConfigurableApplicationContext app =
                Apps.start(database, "spring.datasource.hikari.data-source-properties.rewriteBatchedStatements=true")) {
            JdbcTemplate jdbc = app.getBean(JdbcTemplate.class);
            NoArgGenerator version7 = Generators.timeBasedEpochGenerator();
            Cost ours = fill(jdbc, database, "bigint", app.getBean(IdGenerator.class)::nextId, rows);
            Cost v7 = fill(jdbc, database, "binary(16)", () -> UUIDUtil.asByteArray(version7.generate()), rows);
            Cost v4 =
                    fill(jdbc, database, "varchar(36)", () -> UUID.randomUUID().toString(), rows);
            String work = "2 million rows on InnoDB, `bigint` key: ";
            report.rates(work + "inserts", ours.rate(), "UUID v7, `binary(16)`", v7.rate(), 0);
            report.rates("The same", ours.rate(), "UUID v4, `varchar(36)`", v4.rate(), 0);
            report.costs(work + "both indexes", ours.megabytes(), "UUID v7, `binary(16)`", v7.megabytes(), "MB", 0);
            report.costs("The same", ours.megabytes(), "UUID v4, `varchar(36)`", v4.megabytes(), "MB", 0);
        }
    }

    private static Cost fill(JdbcTemplate jdbc, Database database, String type, Supplier<Object> key, int rows) {
        jdbc.execute("create table t (id " + type + " primary key, owner int not null, key (owner))");
        long start = System.nanoTime();
        for (int done = 0; done < rows; done += BATCH) {
            List<Object[]> batch = Stream.generate(() ->
                            new Object[] {key.get(), ThreadLocalRandom.current().nextInt(10_000)})
                    .limit(BATCH)
                    .toList();
            jdbc.batchUpdate("insert into t values (?, ?)", batch);
        }
        double rate = rows * 1e9 / (double) (System.nanoTime() - start);
        jdbc.execute("analyze table t");
        long bytes = database.queryLong("select (clustered_index_size + sum_of_other_index_sizes) * @@innodb_page_size"
                + " from mysql.innodb_table_stats where database_name = database() and table_name = 't'");
        jdbc.execute("drop table t");
        return new Cost(rate, bytes / 1e6);
    }
}
