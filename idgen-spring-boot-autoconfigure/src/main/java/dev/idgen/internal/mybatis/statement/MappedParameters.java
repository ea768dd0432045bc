package dev.idgen.internal.mybatis.statement;

import dev.idgen.internal.mybatis.sql.SqlEdits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.ibatis.mapping.BoundSql;
import org.apache.ibatis.mapping.ParameterMapping;
import org.apache.ibatis.reflection.MetaObject;
import org.apache.ibatis.reflection.property.PropertyTokenizer;
import org.apache.ibatis.session.Configuration;
import org.jspecify.annotations.Nullable;

/** Parameters that MyBatis reads by property path, when it binds them. */
final class MappedParameters implements Parameters {

    private final Configuration configuration;
    private final BoundSql original;
    private final List<ParameterMapping> mappings;
    private final List<Runnable> bindings = new ArrayList<>();

    MappedParameters(Configuration configuration, BoundSql original) {
        this.configuration = configuration;
        this.original = original;
        this.mappings = Objects.requireNonNullElse(original.getParameterMappings(), List.of());
    }

    @Override
    public int size() {
        return mappings.size();
    }

    @Override
    public @Nullable Object valueAt(int index) {
        return valueOf(mappings.get(index).getProperty());
    }

    @Override
    public @Nullable Object ownerAt(int index) {
        String path = mappings.get(index).getProperty();
        int dot = path.lastIndexOf('.');
        if (dot >= 0) {
            return valueOf(path.substring(0, dot));
        }
        return original.hasAdditionalParameter(path) ? null : original.getParameterObject();
    }

    private @Nullable Object valueOf(String path) {
        if (original.hasAdditionalParameter(path)) {
            return original.getAdditionalParameter(path);
        }
        Object root = original.getParameterObject();
        if (root == null || configuration.getTypeHandlerRegistry().hasTypeHandler(root.getClass())) {
            return root;
        }
        MetaObject arguments = configuration.newMetaObject(root);
        // A plugin may supply a parameter later.
        return path.contains(".") || arguments.hasGetter(path) ? arguments.getValue(path) : null;
    }

    @Override
    public BoundSql edit(SqlEdits<Supplier<?>> edits) {
        Map<String, Supplier<?>> added = new HashMap<>();
        List<ParameterMapping> edited = edits.applyTo(mappings, (value, index) -> {
            String name = "__idgen_" + index;
            added.put(name, value);
            return new ParameterMapping.Builder(configuration, name, Object.class).build();
        });
        BoundSql copy =
                new BoundSql(configuration, edits.applyTo(original.getSql()), edited, original.getParameterObject());
        for (ParameterMapping mapping : mappings) {
            String root = new PropertyTokenizer(mapping.getProperty()).getName();
            if (original.hasAdditionalParameter(root)) {
                copy.setAdditionalParameter(root, original.getAdditionalParameter(root));
            }
        }
        added.forEach((name, value) -> bindings.add(() -> copy.setAdditionalParameter(name, value.get())));
        return copy;
    }

    @Override
    public void bind() {
        bindings.forEach(Runnable::run);
    }
}
