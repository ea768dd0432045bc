package dev.idgen.autoconfigure;

import dev.idgen.fill.BoundColumns;
import dev.idgen.table.ColumnService;
import dev.idgen.table.TableSettings;
import java.util.stream.Collectors;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

@Configuration(proxyBeanMethods = false)
@Import({MybatisConfiguration.class, DataJdbcConfiguration.class, ShardingSphereConfiguration.class})
final class PersistenceStacks {

    @Bean
    BoundColumns.Factory idgenBoundColumns(IdgenSettings settings, ColumnService service) {
        return new BoundColumns.Factory(
                service,
                settings.properties().tables().parts().keySet().stream()
                        .map(TableSettings::partsKey)
                        .collect(Collectors.toSet()));
    }
}
