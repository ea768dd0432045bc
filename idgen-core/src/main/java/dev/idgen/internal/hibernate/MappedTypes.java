package dev.idgen.internal.hibernate;

import dev.idgen.DistributedId;
import dev.idgen.IdRefusedException;
import dev.idgen.internal.column.Conversion;
import dev.idgen.internal.column.IdProperty;
import java.util.Optional;
import org.hibernate.mapping.BasicValue;
import org.hibernate.mapping.Component;
import org.hibernate.mapping.PersistentClass;
import org.hibernate.mapping.Value;
import org.hibernate.metamodel.mapping.JdbcMapping;
import org.hibernate.type.descriptor.converter.spi.BasicValueConverter;
import org.jspecify.annotations.Nullable;

/** Takes a property's type from the mapping, which knows its converter and the real type of a generic {@code T id}. */
final class MappedTypes {

    private MappedTypes() {}

    /**
     * @param embeddable the one that has the property, or null for the entity and its id
     * @param owner the class of that embeddable, or of the entity
     */
    static IdProperty annotated(
            PersistentClass entity,
            @Nullable Component embeddable,
            Class<?> owner,
            String name,
            Value value,
            DistributedId annotation) {
        return MappedScope.scoped(
                property(owner, name, value, annotation.value(), annotation.shardBy()), entity, embeddable, annotation);
    }

    static IdProperty property(Class<?> owner, String name, Value value, String generator, String shardBy) {
        Class<?> type = value instanceof Component embedded
                ? embedded.getComponentClass()
                : value.getType().getReturnedClass();
        IdProperty declared = new IdProperty(owner, name, type, generator, shardBy);
        IdProperty property = conversion(value).map(declared::convertedBy).orElse(declared);
        Value leaf = leaf(value);
        return leaf instanceof BasicValue
                        && value.getColumnSpan() == 1
                        && !value.hasFormula()
                        && (leaf == value || conversion(leaf).isEmpty())
                ? property
                : property.refused(new IdRefusedException(
                        property + " is not mapped to one column of its own.",
                        "Put @DistributedId on the property that holds the number or text."));
    }

    /** Returns the value inside an embedded value object, and any other value as it is. */
    static Value leaf(Value value) {
        return value instanceof Component embedded && embedded.getPropertySpan() == 1
                ? leaf(embedded.getProperties().get(0).getValue())
                : value;
    }

    @SuppressWarnings("unchecked")
    private static Optional<Conversion> conversion(Value value) {
        BasicValueConverter<Object, Object> converter =
                value instanceof BasicValue && value.getType() instanceof JdbcMapping type
                        ? type.getValueConverter()
                        : null;
        return Optional.ofNullable(converter)
                .map(found -> new Conversion(
                        found.getRelationalJavaType().getJavaTypeClass(),
                        found::toDomainValue,
                        found::toRelationalValue));
    }
}
