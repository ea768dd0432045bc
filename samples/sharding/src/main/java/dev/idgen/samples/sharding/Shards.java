package dev.idgen.samples.sharding;

import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import javax.sql.DataSource;
import org.apache.shardingsphere.driver.api.yaml.YamlShardingSphereDataSourceFactory;
import org.springframework.boot.jdbc.DataSourceBuilder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.core.JdbcTemplate;

/** Two databases behind ShardingSphere: ds0 has the even tables, and ds1 the odd ones. */
@Configuration(proxyBeanMethods = false)
class Shards {

    static final int TABLES = 100;
    static final long OLD_USERS = 5000;

    @Bean
    DataSource dataSource(Environment settings) throws IOException, SQLException {
        Map<String, DataSource> databases = new LinkedHashMap<>();
        for (int database = 0; database < 2; database++) {
            HikariDataSource pool = DataSourceBuilder.create()
                    .type(HikariDataSource.class)
                    .url(settings.getRequiredProperty("shards.ds" + database))
                    .username(settings.getProperty("shards.username"))
                    .password(settings.getProperty("shards.password"))
                    .build();
            for (int table = database; table < TABLES; table += 2) {
                createWithOldRows(new JdbcTemplate(pool), table);
            }
            databases.put("ds" + database, pool);
        }
        return YamlShardingSphereDataSourceFactory.createDataSource(
                databases, new ClassPathResource("sharding.yaml").getContentAsByteArray());
    }

    /** Stands in for the years before idgen: the latest hundred users, each with an order. */
    private static void createWithOldRows(JdbcTemplate jdbc, int table) {
        long id = OLD_USERS - Math.floorMod(OLD_USERS - table, TABLES);
        jdbc.execute("create table if not exists users_" + table + " (id bigint primary key, name varchar(99))");
        jdbc.execute("create table if not exists orders_" + table + " (id bigint primary key, user_id bigint)");
        jdbc.update("insert ignore into users_" + table + " values (?, 'old')", id);
        jdbc.update("insert ignore into orders_" + table + " values (?, ?)", id, id);
    }
}
