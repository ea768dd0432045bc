package dev.idgen.autoconfigure;

import dev.idgen.datajdbc.Aggregates;
import dev.idgen.datajdbc.SaveCallback;
import dev.idgen.table.BoundColumns;
import dev.idgen.table.ColumnService;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;
import org.springframework.data.jdbc.core.mapping.JdbcMappingContext;
import org.springframework.data.relational.core.dialect.Dialect;
import org.springframework.data.relational.core.mapping.RelationalMappingContext;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcOperations;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;
import org.springframework.jdbc.support.JdbcAccessor;
import org.springframework.util.function.SingletonSupplier;

@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(name = "org.springframework.data.jdbc.core.JdbcAggregateTemplate")
final class DataJdbcConfiguration {

    @Bean
    @Lazy(false)
    SaveCallback idgenSaveCallback(BeanFactory beans, ColumnService service, IdgenLifecycle lifecycle) {
        Supplier<List<Aggregates>> mappings = SingletonSupplier.of(() -> mappings(beans, service));
        lifecycle.beforeReserving(() -> mappings.get().forEach(Aggregates::start));
        return new SaveCallback(mappings);
    }

    private static List<Aggregates> mappings(BeanFactory beans, ColumnService service) {
        List<RelationalMappingContext> contexts = beans.getBeanProvider(RelationalMappingContext.class).stream()
                .filter(JdbcMappingContext.class::isInstance)
                .toList();
        if (contexts.isEmpty()) {
            return List.of();
        }
        ObjectProvider<Dialect> dialects = beans.getBeanProvider(Dialect.class);
        Dialect dialect =
                dialects.getIfUnique(() -> dialects.stream().findFirst().orElse(null));
        Map<Object, Object> sources = new HashMap<>();
        for (NamedParameterJdbcOperations jdbc : beans.getBeanProvider(NamedParameterJdbcOperations.class)) {
            if (jdbc.getJdbcOperations() instanceof JdbcAccessor template && template.getDataSource() != null) {
                sources.put(template.getDataSource(), template.getDataSource());
            }
        }
        if (dialect == null || sources.isEmpty()) {
            return List.of();
        }
        BoundColumns columns = new BoundColumns(service, allOf(sources));
        return contexts.stream()
                .map(context -> new Aggregates(context, dialect.getIdentifierProcessing(), columns))
                .toList();
    }

    /** A callback is not told which database it saves to, so a table is looked for in each, as behind a router. */
    private static DataSource allOf(Map<Object, Object> sources) {
        if (sources.size() == 1) {
            return (DataSource) sources.keySet().iterator().next();
        }
        AbstractRoutingDataSource all = new AbstractRoutingDataSource() {
            @Override
            protected Object determineCurrentLookupKey() {
                throw new UnsupportedOperationException("Only the targets are used.");
            }
        };
        all.setTargetDataSources(sources);
        all.afterPropertiesSet();
        return all;
    }
}
