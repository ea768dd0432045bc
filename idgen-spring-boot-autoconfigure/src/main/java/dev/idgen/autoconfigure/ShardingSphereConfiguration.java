package dev.idgen.autoconfigure;

import dev.idgen.shardingsphere.ShardedTables;
import dev.idgen.table.ColumnService;
import javax.sql.DataSource;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;

@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(
        name = {
            "org.apache.shardingsphere.driver.jdbc.core.datasource.ShardingSphereDataSource",
            "org.apache.shardingsphere.infra.algorithm.keygen.core.KeyGenerateAlgorithm"
        })
final class ShardingSphereConfiguration {

    @Bean(initMethod = "open")
    @Lazy(false)
    ShardedTables idgenShardedTables(
            ColumnService columns, ObjectProvider<DataSource> sources, IdgenLifecycle lifecycle) {
        ShardedTables tables = new ShardedTables(columns, sources::stream);
        lifecycle.beforeReserving(tables::start);
        return tables;
    }
}
