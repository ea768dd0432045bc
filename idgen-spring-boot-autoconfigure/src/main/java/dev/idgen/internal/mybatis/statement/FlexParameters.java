package dev.idgen.internal.mybatis.statement;

import com.mybatisflex.core.FlexConsts;
import dev.idgen.internal.mybatis.sql.SqlEdits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.ibatis.mapping.BoundSql;
import org.apache.ibatis.reflection.MetaObject;
import org.apache.ibatis.reflection.SystemMetaObject;
import org.apache.ibatis.session.Configuration;
import org.jspecify.annotations.Nullable;

/** The array of values that MyBatis-Flex leaves among the arguments as it writes a statement. */
final class FlexParameters implements Parameters {

    // The compiler copies these constants, so this class loads without Flex.
    static final String ENTITY = FlexConsts.ENTITY;
    static final String ENTITIES = FlexConsts.ENTITIES;
    private static final String VALUES = FlexConsts.SQL_ARGS;

    private final Configuration configuration;
    private final BoundSql original;
    private final MetaObject arguments;
    private final @Nullable Object[] values;
    private final List<Runnable> bindings = new ArrayList<>();

    FlexParameters(Configuration configuration, BoundSql original) {
        this.configuration = configuration;
        this.original = original;
        this.arguments = SystemMetaObject.forObject(original.getParameterObject());
        this.values = (Object[]) arguments.getValue(VALUES);
    }

    static boolean areUsedBy(BoundSql sql) {
        return sql.getParameterMappings().isEmpty()
                && sql.getParameterObject() instanceof Map<?, ?> arguments
                && !arguments.containsKey(FlexConsts.RAW_ARGS)
                && arguments.containsKey(VALUES)
                && arguments.get(VALUES) != null;
    }

    @Override
    public int size() {
        return values.length;
    }

    @Override
    public @Nullable Object valueAt(int index) {
        Object value = values[index];
        return value != null && value.getClass().getSimpleName().equals("TypeHandlerObject")
                ? SystemMetaObject.forObject(value).getValue("value")
                : value;
    }

    @Override
    public @Nullable Object ownerAt(int index) {
        return null;
    }

    @Override
    public BoundSql edit(SqlEdits<Supplier<?>> edits) {
        Map<Integer, Supplier<?>> added = new HashMap<>();
        @Nullable
        Object[] edited = edits.applyTo(Arrays.asList(values), (value, index) -> {
                    added.put(index, value);
                    return value;
                })
                .toArray();
        added.forEach((index, value) -> bindings.add(() -> edited[index] = value.get()));
        arguments.setValue(VALUES, edited);
        return new BoundSql(configuration, edits.applyTo(original.getSql()), List.of(), original.getParameterObject());
    }

    @Override
    public void bind() {
        bindings.forEach(Runnable::run);
    }
}
