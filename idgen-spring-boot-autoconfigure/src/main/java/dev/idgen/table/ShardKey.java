package dev.idgen.table;

import dev.idgen.IdGenerationException;
import dev.idgen.IdRefusedException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.StringUtils;

/** Reads the number that decides an entity's shard, along a path such as {@code userId} or {@code user.id}. */
final class ShardKey {

    private final String subject;
    private final String path;
    private final List<Function<Object, @Nullable Object>> steps = new ArrayList<>();

    ShardKey(Class<?> entity, String path, String subject) {
        this.subject = subject;
        this.path = path;
        Class<?> type = entity;
        for (String name : path.split("\\.", -1)) {
            type = addStep(type, name);
        }
    }

    /** Prefers a getter, since the fields of a lazy proxy are empty. */
    private Class<?> addStep(Class<?> type, String name) {
        Method getter = Stream.of("get" + StringUtils.capitalize(name), name)
                .flatMap(candidate -> Stream.ofNullable(ReflectionUtils.findMethod(type, candidate)))
                .findFirst()
                .orElse(null);
        if (getter != null) {
            ReflectionUtils.makeAccessible(getter);
            steps.add(owner -> ReflectionUtils.invokeMethod(getter, owner));
            return getter.getReturnType();
        }
        Field field = ReflectionUtils.findField(type, name);
        if (field == null) {
            throw new IdRefusedException(
                    subject + " is sharded by '" + path + "', but " + type.getSimpleName() + " has no property '" + name
                            + "'.",
                    "Correct shardBy in its @DistributedId.");
        }
        ReflectionUtils.makeAccessible(field);
        steps.add(owner -> ReflectionUtils.getField(field, owner));
        return field.getType();
    }

    long of(Object entity) {
        Object value = entity;
        for (Function<Object, @Nullable Object> step : steps) {
            value = value == null ? null : step.apply(value);
        }
        if (!(value instanceof Long || value instanceof Integer) || ValueType.isUnset(value)) {
            throw new IdGenerationException(subject + " is sharded by '" + path
                    + "', which must be set to a Long or Integer other than 0 before the entity is saved.");
        }
        return ((Number) value).longValue();
    }
}
