package dev.idgen.internal.datasource;

import com.mybatisflex.core.datasource.DataSourceKey;
import com.mybatisflex.core.datasource.FlexDataSource;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.sql.DataSource;

/** The router of MyBatis-Flex, which also stands before an application's only data source. */
record FlexRouter(FlexDataSource router) implements Router {

    static Optional<Router> of(DataSource source) {
        return source instanceof FlexDataSource router ? Optional.of(new FlexRouter(router)) : Optional.empty();
    }

    @Override
    public Collection<DataSource> targets() {
        return router.getDataSourceMap().values();
    }

    @Override
    public List<DataSource> targetsInOrder() {
        return List.copyOf(new TreeMap<>(router.getDataSourceMap()).values());
    }

    @Override
    public List<DataSource> named(String key) {
        return Stream.ofNullable(router.getDataSourceMap().get(key)).toList();
    }

    @Override
    public List<DataSource> defaults() {
        return List.of(router.getDefaultDataSource());
    }

    @Override
    public Optional<DataSource> current() {
        String key = DataSourceKey.get();
        return (key == null ? defaults() : named(key)).stream().findFirst();
    }

    @Override
    public boolean isOpenEnded() {
        return false;
    }
}
