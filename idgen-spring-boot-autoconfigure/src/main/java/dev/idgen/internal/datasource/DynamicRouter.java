package dev.idgen.internal.datasource;

import com.baomidou.dynamic.datasource.DynamicRoutingDataSource;
import com.baomidou.dynamic.datasource.ds.GroupDataSource;
import com.baomidou.dynamic.datasource.ds.ItemDataSource;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;

/** The router of baomidou's dynamic-datasource. Every member of a group is also a target under its full name. */
record DynamicRouter(DynamicRoutingDataSource router) implements Router {

    static Optional<Router> of(DataSource source) {
        return source instanceof DynamicRoutingDataSource router
                ? Optional.of(new DynamicRouter(router))
                : Optional.empty();
    }

    static Optional<Router> wrappedBy(DataSource source) {
        return DataSources.wrapped(source, DynamicRoutingDataSource.class).map(DynamicRouter::new);
    }

    /** Returns the pool in a target, without the Seata and P6Spy proxies around it, or null for any other source. */
    static @Nullable DataSource poolIn(DataSource source) {
        return source instanceof ItemDataSource item ? item.getRealDataSource() : null;
    }

    @Override
    public Collection<DataSource> targets() {
        return router.getDataSources().values();
    }

    @Override
    public List<DataSource> targetsInOrder() {
        return inOrder(router.getDataSources());
    }

    @Override
    public List<DataSource> named(String key) {
        return Stream.concat(Stream.ofNullable(router.getDataSources().get(key)), group(key).stream())
                .toList();
    }

    @Override
    public List<DataSource> defaults() {
        Method getter = Objects.requireNonNull(ReflectionUtils.findMethod(router.getClass(), "getPrimary"));
        ReflectionUtils.makeAccessible(getter);
        String primary = String.valueOf(ReflectionUtils.invokeMethod(getter, router));
        DataSource single = router.getDataSources().get(primary);
        return single != null ? List.of(single) : group(primary);
    }

    private List<DataSource> group(String name) {
        GroupDataSource group = router.getGroupDataSources().get(name);
        return group == null ? List.of() : inOrder(group.getDataSourceMap());
    }

    private static List<DataSource> inOrder(Map<String, DataSource> targets) {
        return List.copyOf(new TreeMap<>(targets).values());
    }

    @Override
    public Optional<DataSource> current() {
        try {
            return Optional.ofNullable(router.determineDataSource());
        } catch (RuntimeException noTarget) {
            return Optional.empty();
        }
    }

    @Override
    public boolean isOpenEnded() {
        return router.getClass() != DynamicRoutingDataSource.class;
    }
}
