package dev.idgen.internal.column;

import dev.idgen.IdGenerationException;
import dev.idgen.IdRefusedException;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the number that decides an entity's shard, along a path such as {@code userId} or {@code user.id}. */
final class ShardKey {

    private final String subject;
    private final String path;
    private final List<Member> steps = new ArrayList<>();

    ShardKey(Class<?> entity, String path, String subject) {
        this.subject = subject;
        this.path = path;
        Class<?> type = entity;
        for (String name : path.split("\\.", -1)) {
            Member step = find(type, name);
            ((AccessibleObject) step).setAccessible(true);
            steps.add(step);
            type = step instanceof Method getter ? getter.getReturnType() : ((Field) step).getType();
        }
        refuseUnlessNumber(ValueObjects.contentType(type));
    }

    /** A type such as {@code Object} or an interface tells nothing before there is a value. */
    private void refuseUnlessNumber(Class<?> type) {
        boolean open = type == Object.class || (Modifier.isAbstract(type.getModifiers()) && !type.isPrimitive());
        if (!open && !isNumber(type)) {
            throw new IdRefusedException(
                    subject + " is sharded by '" + path + "', which is a " + type.getSimpleName() + ".",
                    "Name a whole number in shardBy, or a value object around one.");
        }
    }

    private static boolean isNumber(Class<?> type) {
        return ValueType.of(type).filter(ValueType::isNumber).isPresent();
    }

    /** Prefers a getter, since the fields of a lazy proxy are empty. */
    private Member find(Class<?> type, String name) {
        String getter = name.isEmpty() ? "" : "get" + Character.toUpperCase(name.charAt(0)) + name.substring(1);
        List<Method> methods = Stream.concat(declared(type, Class::getDeclaredMethods), Stream.of(type.getMethods()))
                .filter(method -> method.getParameterCount() == 0 && !method.isBridge())
                .toList();
        return named(methods.stream(), getter)
                .or(() -> named(methods.stream(), name))
                .or(() -> named(declared(type, Class::getDeclaredFields), name))
                .orElseThrow(() -> new IdRefusedException(
                        subject + " is sharded by '" + path + "', but " + type.getSimpleName() + " has no property '"
                                + name + "'.",
                        "Correct shardBy in its @DistributedId."));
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

    long of(@Nullable Object entity) {
        if (entity == null) {
            throw new IdRefusedException(
                    subject + " is sharded by '" + path + "', which idgen cannot read from an INSERT statement.",
                    "Give the statement a value from IdGenerator.nextIdInShardOf, or save an entity.");
        }
        Object value = ValueObjects.content(valueIn(entity));
        if (!(value instanceof Number number) || ValueType.isUnset(number) || !fitsLong(number)) {
            throw new IdGenerationException(subject + " is sharded by '" + path
                    + "', which must be set to a whole number of 64 bits, other than 0, when the entity is saved.");
        }
        return number.longValue();
    }

    private static boolean fitsLong(Number number) {
        return number instanceof Long
                || number instanceof Integer
                || (isNumber(number.getClass())
                        && new BigDecimal(number.toString()).compareTo(BigDecimal.valueOf(number.longValue())) == 0);
    }

    private @Nullable Object valueIn(Object entity) {
        Object value = entity;
        for (Member step : steps) {
            value = value == null ? null : read(step, value);
        }
        return value;
    }

    private @Nullable Object read(Member step, Object owner) {
        try {
            return step instanceof Method getter ? getter.invoke(owner) : ((Field) step).get(owner);
        } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof RuntimeException thrownByGetter
                    ? thrownByGetter
                    : new IdGenerationException(subject + " cannot read its shard key '" + path + "'.", e);
        }
    }
}
