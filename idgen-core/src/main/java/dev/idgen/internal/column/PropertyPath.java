package dev.idgen.internal.column;

import dev.idgen.IdGenerationException;
import dev.idgen.IdRefusedException;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a value from an entity, along a path such as {@code userId} or {@code user.id}. */
final class PropertyPath {

    /** The type of its last step. */
    final Class<?> type;

    private final String description;
    private final List<Member> steps = new ArrayList<>();

    /**
     * @param description such as "Order.id is sharded by 'user.id'"
     * @param attribute the annotation's attribute that holds the path
     */
    PropertyPath(Class<?> entity, String path, String description, String attribute) {
        this.description = description;
        Class<?> reached = entity;
        for (String name : path.split("\\.", -1)) {
            Class<?> owner = reached;
            Member step = find(owner, name)
                    .orElseThrow(() -> new IdRefusedException(
                            description + ", but " + owner.getSimpleName() + " has no property '" + name + "'.",
                            "Correct " + attribute + " in its @DistributedId."));
            ((AccessibleObject) step).setAccessible(true);
            steps.add(step);
            reached = step instanceof Method getter ? getter.getReturnType() : ((Field) step).getType();
        }
        this.type = reached;
    }

    /** A type such as {@code Object} or an interface tells nothing before there is a value. */
    static boolean isOpen(Class<?> type) {
        return type == Object.class || (Modifier.isAbstract(type.getModifiers()) && !type.isPrimitive());
    }

    /** Prefers a getter, since the fields of a lazy proxy are empty. */
    private static Optional<Member> find(Class<?> type, String name) {
        String getter = name.isEmpty() ? "" : "get" + Character.toUpperCase(name.charAt(0)) + name.substring(1);
        List<Method> methods = Stream.concat(declared(type, Class::getDeclaredMethods), Stream.of(type.getMethods()))
                .filter(method -> method.getParameterCount() == 0 && !method.isBridge())
                .toList();
        return named(methods.stream(), getter)
                .or(() -> named(methods.stream(), name))
                .or(() -> named(declared(type, Class::getDeclaredFields), name));
    }

    private static <T> Stream<T> declared(Class<?> type, Function<Class<?>, T[]> members) {
        return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                .map(members)
                .flatMap(Stream::of);
    }

    private static Optional<Member> named(Stream<? extends Member> members, String name) {
        return members.filter(member -> member.getName().equals(name))
                .findFirst()
                .map(Member.class::cast);
    }

    boolean isSetIn(Object entity) {
        return !ValueType.isUnset(valueIn(entity));
    }

    @Nullable
    Object valueIn(Object entity) {
        Object value = entity;
        for (Member step : steps) {
            value = value == null ? null : read(step, value);
        }
        return value;
    }

    private @Nullable Object read(Member step, Object owner) {
        try {
            return step instanceof Method getter ? getter.invoke(owner) : LazyProxies.read((Field) step, owner);
        } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof RuntimeException thrownByGetter
                    ? thrownByGetter
                    : new IdGenerationException(description + ", which cannot be read.", e);
        }
    }

    @Override
    public String toString() {
        return description;
    }
}
