package dev.idgen.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.idgen.DistributedId;
import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import javax.sql.DataSource;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.mapping.Environment;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.session.SqlSessionFactory;
import org.apache.ibatis.session.SqlSessionFactoryBuilder;
import org.apache.ibatis.transaction.jdbc.JdbcTransactionFactory;
import org.apache.shardingsphere.driver.api.yaml.YamlShardingSphereDataSourceFactory;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.data.annotation.Id;
import org.springframework.data.jdbc.core.JdbcAggregateTemplate;
import org.springframework.data.relational.core.mapping.Table;
import org.springframework.jdbc.core.JdbcTemplate;

/** What filling an id adds to a single insert on the other stacks. H2 in memory is the least flattering database. */
final class StackInserts {

    @Table("FILLED")
    static class Filled {
        @Id
        @DistributedId
        long id;
    }

    @Table("PRESET")
    record Preset(@Id long id) {}

    interface Rows {
        @Insert("insert into filled (id) values (#{id})")
        void filled(Filled row);

        @Insert("insert into preset (id) values (#{id})")
        void preset(Preset row);
    }

    private static final String BY_HAND = "the limit: ids set by hand";
    private static final String SHARDING_RULES = """
            rules:
              - !SHARDING
                tables:
                  ours: { actualDataNodes: ds.ours, keyGenerateStrategy: { column: id, keyGeneratorName: idgen } }
                  theirs: { actualDataNodes: ds.theirs, keyGenerateStrategy: { column: id, keyGeneratorName: own } }
                keyGenerators:
                  idgen: { type: IDGEN }
                  own: { type: SNOWFLAKE }
            """;

    private StackInserts() {}

    static void compare(Report report) throws IOException, SQLException {
        Database database = Engine.H2.newDatabase();
        database.execute("create table filled (id bigint primary key)", "create table preset (id bigint primary key)");
        AtomicLong counter = new AtomicLong();
        try (ConfigurableApplicationContext app = Apps.start(database, "spring.data.jdbc.repositories.enabled=true")) {
            Configuration mybatis = new Configuration(
                    new Environment("benchmark", new JdbcTransactionFactory(), app.getBean(DataSource.class)));
            mybatis.addMapper(Rows.class);
            SqlSessionFactory sessions = new SqlSessionFactoryBuilder().build(mybatis);
            app.getAutowireCapableBeanFactory().initializeBean(sessions, "sessions");
            try (SqlSession session = sessions.openSession(true)) {
                Rows rows = session.getMapper(Rows.class);
                race(
                        report,
                        "MyBatis inserts",
                        () -> rows.filled(new Filled()),
                        BY_HAND,
                        () -> rows.preset(new Preset(counter.incrementAndGet())));
            }
            JdbcAggregateTemplate template = app.getBean(JdbcAggregateTemplate.class);
            race(
                    report,
                    "Spring Data JDBC inserts",
                    () -> template.insert(new Filled()),
                    BY_HAND,
                    () -> template.insert(new Preset(counter.incrementAndGet())));
        }
        compareOnShardingSphere(report);
    }

    private static void compareOnShardingSphere(Report report) throws IOException, SQLException {
        Database shard =
                new Database("jdbc:h2:mem:shard;MODE=MySQL;DATABASE_TO_UPPER=FALSE;DB_CLOSE_DELAY=-1", "sa", "");
        shard.execute(
                "create table ours (id bigint primary key, n int)",
                "create table theirs (id bigint primary key, n int)");
        DataSource sharded = YamlShardingSphereDataSourceFactory.createDataSource(
                Map.of("ds", Apps.pool(shard)), SHARDING_RULES.getBytes(UTF_8));
        try (ConfigurableApplicationContext unused = Apps.builder(shard)
                .properties("idgen.ledger.jdbc.url=" + shard.url(), "idgen.ledger.jdbc.username=sa")
                .initializers(Apps.bean(DataSource.class, sharded))
                .run()) {
            JdbcTemplate jdbc = new JdbcTemplate(sharded);
            race(
                    report,
                    "ShardingSphere inserts",
                    () -> jdbc.update("insert into ours (n) values (?)", 1),
                    "its own SNOWFLAKE",
                    () -> jdbc.update("insert into theirs (n) values (?)", 1));
        }
    }

    /** Takes turns, so that both meet tables of the same size. */
    private static void race(Report report, String work, Runnable ours, String peer, Runnable theirs) {
        int rows = report.size(20_000, 2);
        double[][] rates = new double[2][report.size(11, 1)];
        for (int round = 0; round < rates[0].length; round++) {
            rates[0][round] = rate(ours, rows);
            rates[1][round] = rate(theirs, rows);
        }
        report.rates(work, Report.median(rates[0]), peer, Report.median(rates[1]), 0);
    }

    private static double rate(Runnable insert, int rows) {
        long start = System.nanoTime();
        for (int row = 0; row < rows; row++) {
            insert.run();
        }
        return rows * 1e9 / (double) (System.nanoTime() - start);
    }
}
