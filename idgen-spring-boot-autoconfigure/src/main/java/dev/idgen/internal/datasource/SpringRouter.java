package dev.idgen.internal.datasource;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;
import org.springframework.util.ReflectionUtils;

/** Spring's own router. */
record SpringRouter(AbstractRoutingDataSource router) implements Router {

    private static final String DETERMINE_TARGET = "determineTargetDataSource";

    @Override
    public Collection<DataSource> targets() {
        List<DataSource> targets = new ArrayList<>(defaults());
        entries().forEach(entry -> targets.add(entry.getValue()));
        return targets;
    }

    @Override
    public List<DataSource> targetsInOrder() {
        return Stream.concat(
                        entries().stream()
                                .sorted(Comparator.comparing(SpringRouter::keyOf))
                                .map(Map.Entry::getValue),
                        defaults().stream())
                .toList();
    }

    @Override
    public List<DataSource> named(String key) {
        return entries().stream()
                .filter(entry -> keyOf(entry).equalsIgnoreCase(key))
                .map(Map.Entry::getValue)
                .toList();
    }

    private static String keyOf(Map.Entry<Object, DataSource> entry) {
        return entry.getKey() instanceof Enum<?> constant ? constant.name() : String.valueOf(entry.getKey());
    }

    private List<Map.Entry<Object, DataSource>> entries() {
        while (true) {
            try {
                List<Map.Entry<Object, DataSource>> entries = new ArrayList<>();
                router.getResolvedDataSources().entrySet().iterator().forEachRemaining(entries::add);
                return entries;
            } catch (ConcurrentModificationException beingRefilled) {
                Thread.onSpinWait();
            } catch (IllegalStateException neverResolved) {
                return List.of();
            }
        }
    }

    @Override
    public List<DataSource> defaults() {
        DataSource target = router.getResolvedDefaultDataSource();
        return target == null ? List.of() : List.of(target);
    }

    @Override
    public Optional<DataSource> current() {
        Method determine = method(DETERMINE_TARGET);
        ReflectionUtils.makeAccessible(determine);
        try {
            return Optional.ofNullable((DataSource) ReflectionUtils.invokeMethod(determine, router));
        } catch (RuntimeException noTarget) {
            return Optional.empty();
        }
    }

    @Override
    public boolean isOpenEnded() {
        return overrides(DETERMINE_TARGET);
    }

    @Override
    public boolean isOpaque() {
        return overrides("getConnection") && !isOpenEnded() && targets().isEmpty();
    }

    private boolean overrides(String name) {
        return method(name).getDeclaringClass() != AbstractRoutingDataSource.class;
    }

    private Method method(String name) {
        return Objects.requireNonNull(ReflectionUtils.findMethod(router.getClass(), name));
    }
}
