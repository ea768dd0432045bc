package dev.idgen.internal.column;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads fields through Hibernate's lazy proxies, whose own are empty. It goes by names, since Hibernate is optional. */
final class LazyProxies {

    private static final ClassValue<Optional<Method>> INITIALIZER = new ClassValue<>() {
        @Override
        protected Optional<Method> computeValue(Class<?> type) {
            return Stream.of(type.getInterfaces())
                    .filter(each -> each.getName().equals("org.hibernate.proxy.HibernateProxy"))
                    .flatMap(each -> Stream.of(each.getMethods()))
                    .filter(method -> method.getName().equals("getHibernateLazyInitializer"))
                    .findFirst();
        }
    };

    private LazyProxies() {}

    /** Loads a proxy's row, unless the field is its id. */
    static @Nullable Object read(Field field, Object owner) throws ReflectiveOperationException {
        Method getter = INITIALIZER.get(owner.getClass()).orElse(null);
        if (getter == null) {
            return field.get(owner);
        }
        Object initializer = getter.invoke(owner);
        Object id = getter.getReturnType().getMethod("getIdentifier").invoke(initializer);
        return isId(field) && ValueObjects.boxed(field.getType()).isInstance(id)
                ? id
                : field.get(
                        getter.getReturnType().getMethod("getImplementation").invoke(initializer));
    }

    private static boolean isId(Field field) {
        return Stream.of(field.getAnnotations())
                .map(annotation -> annotation.annotationType().getName())
                .anyMatch(
                        name -> name.equals("jakarta.persistence.Id") || name.equals("jakarta.persistence.EmbeddedId"));
    }
}
