package dev.idgen.internal.datasource;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.springframework.beans.factory.BeanFactory;

/** Finds the databases that the name before the colon of a table's part stands for. */
public record NamedDatabases(BeanFactory beans) {

    private static final Logger LOG = System.getLogger(NamedDatabases.class.getName());

    /** Returns those behind the {@code DataSource} bean of that name, or else behind that key of any router, or none. */
    public List<DataSource> find(String name) {
        Stream<DataSource> named = beans.containsBean(name) && beans.isTypeMatch(name, DataSource.class)
                ? Stream.of(beans.getBean(name, DataSource.class))
                : beans.getBeanProvider(DataSource.class).stream().flatMap(source -> byKey(source, name));
        return named.flatMap(source -> targetsOf(source, name).stream())
                .distinct()
                .toList();
    }

    private static Stream<DataSource> byKey(DataSource source, String key) {
        return Router.of(source).stream()
                .flatMap(router -> Stream.concat(
                        router.named(key).stream(),
                        router.targetsInOrder().stream().flatMap(target -> byKey(target, key))));
    }

    private static List<DataSource> targetsOf(DataSource source, String name) {
        return DataSources.targets(source).orElseGet(() -> {
            LOG.log(
                    Level.WARNING,
                    "idgen cannot list the databases behind " + name
                            + " in idgen.tables.parts, and reads only the one that it gives to a caller without a key.");
            return List.of(source);
        });
    }
}
