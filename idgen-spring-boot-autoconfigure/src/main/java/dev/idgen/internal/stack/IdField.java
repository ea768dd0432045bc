package dev.idgen.internal.stack;

import dev.idgen.DistributedId;
import dev.idgen.IdRefusedException;
import dev.idgen.internal.column.IdColumn;
import dev.idgen.internal.column.IdProperty;
import dev.idgen.internal.column.ValueType;
import java.lang.reflect.Field;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.util.ReflectionUtils;

/**
 * A field that idgen fills.
 *
 * @param declaredColumn the one that the annotation names, which wins over any mapping
 */
public record IdField(
        Field field, IdProperty property, @Nullable IdColumn declaredColumn) {

    private static final Pattern TABLE_AND_COLUMN = Pattern.compile("(?:[\\p{L}\\w$\"`]+\\.){1,3}[\\p{L}\\w$\"`]+");
    private static final ClassValue<List<IdField>> ANNOTATED = new ClassValue<>() {
        @Override
        protected List<IdField> computeValue(Class<?> type) {
            return find(type);
        }
    };

    /** Returns the properties with {@link DistributedId}. Those with a shard key or a scope come last, as their key may be another of them. */
    public static List<IdField> annotatedIn(Class<?> type) {
        return ANNOTATED.get(type);
    }

    /** Returns a property that a stack's own mapping marks as generated. */
    public static IdField unannotated(Class<?> type, String name, String generator) {
        return of(type, name, generator, "", "");
    }

    private static List<IdField> find(Class<?> type) {
        Map<String, DistributedId> found = new LinkedHashMap<>();
        ReflectionUtils.doWithFields(
                type,
                field -> found.putIfAbsent(field.getName(), field.getAnnotation(DistributedId.class)),
                field -> field.isAnnotationPresent(DistributedId.class));
        ReflectionUtils.doWithMethods(
                type,
                getter -> found.putIfAbsent(IdProperty.nameOf(getter), getter.getAnnotation(DistributedId.class)),
                getter -> getter.isAnnotationPresent(DistributedId.class));
        return found.entrySet().stream()
                .sorted(Comparator.comparing(
                        each -> !(each.getValue().shardBy() + each.getValue().scopeBy()).isEmpty()))
                .map(each -> {
                    DistributedId id = each.getValue();
                    IdField field = of(type, each.getKey(), id.value(), id.shardBy(), id.column());
                    return field.as(field.property().scopedBy(id.scopeBy(), id.scopeColumn()));
                })
                .toList();
    }

    private static IdField of(Class<?> type, String name, String generator, String shardBy, String column) {
        Field field = ReflectionUtils.findField(type, name);
        if (field == null) {
            throw new IdRefusedException(
                    type.getSimpleName() + " has no field '" + name + "' for idgen to fill.",
                    "Put @DistributedId on the field itself.");
        }
        ReflectionUtils.makeAccessible(field);
        Class<?> javaType = ResolvableType.forField(field, type).toClass();
        IdProperty property = new IdProperty(type, name, javaType, generator, shardBy);
        if (column.isEmpty()) {
            return new IdField(field, property, null);
        }
        if (!TABLE_AND_COLUMN.matcher(column).matches()) {
            IdRefusedException refusal = new IdRefusedException(
                    property + " has @DistributedId(column = \"" + column + "\"), which names no column.",
                    "Write it as table.column, such as users.id.");
            return new IdField(field, property.refused(refusal), null);
        }
        int dot = column.lastIndexOf('.');
        return new IdField(field, property, column(property, column.substring(0, dot), column.substring(dot + 1)));
    }

    /** Returns the field with what its stack has added to the property. */
    public IdField as(IdProperty mapped) {
        IdColumn declared = declaredColumn;
        return new IdField(
                field,
                mapped,
                declared == null ? null : column(mapped, declared.tables().get(0), declared.column()));
    }

    private static IdColumn column(IdProperty property, String table, String column) {
        return new IdColumn(IdColumn.keyOf(table, column), property, List.of(table), column, null);
    }

    public String name() {
        return property.name();
    }

    public @Nullable Object valueIn(Object entity) {
        return ReflectionUtils.getField(field, entity);
    }

    public boolean isUnsetIn(Object entity) {
        return ValueType.isUnset(valueIn(entity));
    }

    /** Returns its column, given where a stack says that it is stored. Both names are as they are written in SQL. */
    public IdColumn storedIn(String table, String column) {
        return declaredColumn != null ? declaredColumn : column(property, table, column);
    }
}
