package dev.idgen.internal.hibernate;

import dev.idgen.DistributedId;
import dev.idgen.internal.column.IdProperty;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.hibernate.mapping.Component;
import org.hibernate.mapping.PersistentClass;
import org.hibernate.mapping.Property;
import org.hibernate.mapping.ToOne;
import org.hibernate.mapping.Value;
import org.hibernate.metamodel.mapping.JdbcMapping;
import org.hibernate.type.ComponentType;
import org.hibernate.type.CustomType;
import org.jspecify.annotations.Nullable;

/**
 * Where and how the mapping stores a scope.
 *
 * @param holder has its column, which for the key of an association is the foreign key
 * @param value has its type
 */
record MappedScope(Value holder, Value value) {

    /** @param embeddable where the path starts, or null for the entity */
    static IdProperty scoped(
            IdProperty property, PersistentClass entity, @Nullable Component embeddable, DistributedId annotation) {
        if (annotation.scopeBy().isEmpty()) {
            return property;
        }
        List<Property> start = embeddable == null ? propertiesOf(entity) : embeddable.getProperties();
        String path = embeddable == null ? fromEntity(entity, annotation.scopeBy()) : annotation.scopeBy();
        Optional<MappedScope> mapped = find(start, List.of(path.split("\\.", -1)))
                .filter(found -> found.holder.getColumnSpan() == 1 && !found.holder.hasFormula());
        IdProperty scoped = property.scopedBy(
                path,
                annotation.scopeColumn().isEmpty()
                        ? mapped.map(found -> found.holder.getColumns().get(0).getName())
                                .orElse("")
                        : annotation.scopeColumn());
        return mapped.flatMap(found -> storing(found.value))
                .map(scoped::scopeStoredBy)
                .orElse(scoped);
    }

    /** Lets a part of an embedded id go by its own name, unless the entity has a property of that name. */
    private static String fromEntity(PersistentClass entity, String path) {
        String first = path.replaceFirst("\\..*", "");
        return entity.hasIdentifierProperty()
                        && entity.getIdentifier() instanceof Component id
                        && named(id.getProperties(), first).isPresent()
                        && named(propertiesOf(entity), first).isEmpty()
                ? entity.getIdentifierProperty().getName() + "." + path
                : path;
    }

    private static List<Property> propertiesOf(PersistentClass entity) {
        Value id = entity.getIdentifierMapper() != null ? entity.getIdentifierMapper() : entity.getIdentifier();
        Stream<Property> ids = entity.hasIdentifierProperty()
                ? Stream.of(entity.getIdentifierProperty())
                : id instanceof Component parts ? parts.getProperties().stream() : Stream.empty();
        return Stream.concat(ids, entity.getPropertyClosure().stream()).toList();
    }

    private static Optional<Property> named(List<Property> properties, String name) {
        return properties.stream().filter(each -> each.getName().equals(name)).findFirst();
    }

    /** Returns nothing if the path leaves the entity's row, or leads to a getter that is not mapped. */
    private static Optional<MappedScope> find(List<Property> properties, List<String> path) {
        Value value = named(properties, path.get(0)).map(Property::getValue).orElse(null);
        List<String> rest = path.subList(1, path.size());
        if (value == null || rest.isEmpty()) {
            return Optional.ofNullable(value).map(last -> new MappedScope(last, last));
        }
        if (value instanceof Component embedded) {
            return find(embedded.getProperties(), rest);
        }
        if (value instanceof ToOne association) {
            return keyOf(association)
                    .flatMap(key -> find(List.of(key), rest))
                    .map(key -> new MappedScope(association, key.value));
        }
        return Optional.empty();
    }

    /** Returns the property that the foreign key refers to. */
    private static Optional<Property> keyOf(ToOne association) {
        PersistentClass target = association
                .getBuildingContext()
                .getMetadataCollector()
                .getEntityBinding(association.getReferencedEntityName());
        String referenced = association.getReferencedPropertyName();
        return referenced == null
                ? Optional.ofNullable(target.getIdentifierProperty())
                : named(propertiesOf(target), referenced);
    }

    /** Returns nothing for a {@code UserType}, which shows what it writes only to the driver. */
    private static Optional<Function<Object, @Nullable Object>> storing(Value value) {
        if (value instanceof Component embedded && embedded.getPropertySpan() == 1) {
            return storing(embedded.getProperties().get(0).getValue())
                    .map(inner ->
                            scope -> inner.apply(((ComponentType) embedded.getType()).getPropertyValue(scope, 0)));
        }
        if (!(value.getType() instanceof JdbcMapping type)
                || (type instanceof CustomType<?> && type.getValueConverter() == null)) {
            return Optional.empty();
        }
        return Optional.of(scope -> {
            Object stored = type.convertToRelationalValue(scope);
            return stored instanceof Enum<?> constant && type.getJdbcType().isInteger() ? ordinalOf(constant) : stored;
        });
    }

    @SuppressWarnings("EnumOrdinal") // The application's mapping has chosen it.
    private static Object ordinalOf(Enum<?> constant) {
        return constant.ordinal();
    }
}
