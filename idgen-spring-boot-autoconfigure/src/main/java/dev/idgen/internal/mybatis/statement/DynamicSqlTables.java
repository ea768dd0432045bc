package dev.idgen.internal.mybatis.statement;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.util.ReflectionUtils;

/**
 * Finds the table of a Dynamic SQL mapper among its constants, where MyBatis Generator lists the columns. It goes by
 * reflection, since the library's versions name the method differently.
 */
final class DynamicSqlTables {

    private DynamicSqlTables() {}

    /** Returns nothing unless the constants name just one. */
    static Optional<String> of(Class<?> mapper) {
        List<String> tables = Stream.of(mapper.getFields())
                .filter(field -> Modifier.isStatic(field.getModifiers())
                        && field.getType().getName().contains("org.mybatis.dynamic.sql.")
                        && field.trySetAccessible())
                .map(field -> ReflectionUtils.getField(field, null))
                .flatMap(value -> value instanceof Object[] array ? Stream.of(array) : Stream.ofNullable(value))
                .map(value -> call(value, "table").orElse(value))
                .flatMap(table -> call(table, "tableName").or(() -> call(table, "tableNameAtRuntime")).stream())
                .map(String::valueOf)
                .distinct()
                .toList();
        return tables.size() == 1 ? Optional.of(tables.get(0)) : Optional.empty();
    }

    private static Optional<Object> call(Object target, String name) {
        Method method = ReflectionUtils.findMethod(target.getClass(), name);
        try {
            return Optional.ofNullable(method == null ? null : method.invoke(target));
        } catch (ReflectiveOperationException needsACaller) {
            return Optional.empty();
        }
    }
}
