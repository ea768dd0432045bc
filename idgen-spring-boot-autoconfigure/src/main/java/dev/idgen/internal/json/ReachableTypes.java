package dev.idgen.internal.json;

import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.core.ResolvableType;

/** The application's classes that a value of some declared type can contain. It cannot know subclasses. */
public final class ReachableTypes {

    private final Set<List<?>> seen = new HashSet<>();
    private final Set<Class<?>> classes = new LinkedHashSet<>();
    private final Set<Class<?>> keys = new LinkedHashSet<>();

    public void add(ResolvableType type) {
        try {
            visit(type);
        } catch (LinkageError | TypeNotPresentException absent) {
            // What names a missing library cannot be written either.
        }
    }

    public Set<Class<?>> classes() {
        return classes;
    }

    /** Those that are the keys of maps. */
    public Set<Class<?>> keys() {
        return keys;
    }

    public List<Class<?>> withPublicIds() {
        return classes.stream().filter(type -> JavaBean.of(type).hasPublicIds()).toList();
    }

    private void visit(ResolvableType type) {
        Class<?> raw = type.resolve();
        if (raw == null || !seen.add(Arrays.asList(type.getType(), raw, List.of(type.resolveGenerics(Object.class))))) {
            return;
        }
        ResolvableType map = type.asMap();
        if (Map.class.isAssignableFrom(raw)) {
            keys.add(map.getGeneric(0).toClass());
        }
        add(type.getComponentType());
        Stream.of(type, map, type.asCollection())
                .flatMap(each -> Stream.of(each.getGenerics()))
                .forEach(this::add);
        if (isApplications(raw) && classes.add(raw)) {
            JavaBean bean = JavaBean.of(raw);
            bean.properties().stream()
                    .filter(property -> !property.has("JsonIgnore", "JsonbTransient"))
                    .forEach(property -> add(bean.typeOf(property)));
        }
    }

    private static boolean isApplications(Class<?> type) {
        return !JavaBean.isPlatform(type)
                && !type.isArray()
                && !type.getName()
                        .matches(
                                "(jakarta|reactor|kotlin|org\\.springframework\\.(web|http|core|ui|validation|security))\\..*");
    }
}
