package dev.idgen.internal.hibernate;

import dev.idgen.DistributedId;
import dev.idgen.IdRefusedException;
import dev.idgen.internal.column.Conversion;
import dev.idgen.internal.column.IdProperty;
import java.util.List;
import java.util.Optional;
import org.hibernate.MappingException;
import org.hibernate.mapping.BasicValue;
import org.hibernate.mapping.Component;
import org.hibernate.mapping.PersistentClass;
import org.hibernate.mapping.Value;
import org.hibernate.metamodel.mapping.JdbcMapping;
import org.hibernate.type.descriptor.converter.spi.BasicValueConverter;

/** Takes a property's type from the mapping, which knows its converter and the real type of a generic {@code T id}. */
final class MappedTypes {

    private MappedTypes() {}

    /** @param owner the entity's class, or that of the embeddable which has the property */
    static IdProperty annotated(
            PersistentClass entity, Class<?> owner, String name, Value value, DistributedId annotation) {
        String scopeColumn = !annotation.scopeBy().isEmpty()
                        && annotation.scopeColumn().isEmpty()
                        && owner == entity.getMappedClass()
                ? columnOf(entity, annotation.scopeBy())
                : annotation.scopeColumn();
        return property(owner, name, value, annotation.value(), annotation.shardBy())
                .scopedBy(annotation.scopeBy(), scopeColumn);
    }

    /** Returns the entity's own column for a path, or an empty text. The id of an association is in its foreign key. */
    private static String columnOf(PersistentClass entity, String path) {
        for (String own : List.of(path, path.replaceFirst("\\.[^.]*$", ""))) {
            try {
                Value value = entity.getRecursiveProperty(own).getValue();
                boolean holdsIt = own.equals(path) || path.endsWith(".id");
                return holdsIt && value.getColumnSpan() == 1 && !value.hasFormula()
                        ? value.getColumns().get(0).getName()
                        : "";
            } catch (MappingException notItsOwn) {
                // The path leads through an association, or to a getter that is not mapped.
            }
        }
        return "";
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
