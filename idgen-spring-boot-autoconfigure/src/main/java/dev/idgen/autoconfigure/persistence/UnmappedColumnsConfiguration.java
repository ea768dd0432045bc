package dev.idgen.autoconfigure.persistence;

import dev.idgen.autoconfigure.IdgenTestSliceAutoConfiguration;
import dev.idgen.internal.column.jdbc.SplitTables;
import dev.idgen.internal.runtime.IdgenRuntime;
import dev.idgen.internal.unmapped.UnmappedColumns;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;

@Configuration(proxyBeanMethods = false)
final class UnmappedColumnsConfiguration {

    @Bean
    @Lazy(false)
    UnmappedColumns idgenUnmappedColumns(
            IdgenRuntime runtime,
            BeanFactory beans,
            SplitTables splitTables,
            ObjectProvider<IdgenTestSliceAutoConfiguration> slice) {
        UnmappedColumns columns = new UnmappedColumns(runtime, beans, splitTables);
        // A slice's database need not have a table that no entity maps, so there each is read at its generator's first
        // id.
        if (slice.getIfAvailable() == null) {
            runtime.columns().atEachStart(columns::start);
        }
        return columns;
    }
}
