package dev.idgen.internal.hibernate;

import dev.idgen.DistributedId;
import dev.idgen.IdRefusedException;
import dev.idgen.internal.column.IdProperty;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.hibernate.boot.Metadata;
import org.hibernate.mapping.Collection;
import org.hibernate.mapping.Component;
import org.hibernate.mapping.PersistentClass;
import org.hibernate.mapping.Property;
import org.jspecify.annotations.Nullable;

/** Finds the annotated properties that are no ids, at any depth of embeddables. */
final class PlainColumns {

    private final PersistentClass entity;
    private final List<MappedColumn> found = new ArrayList<>();

    private PlainColumns(PersistentClass entity) {
        this.entity = entity;
    }

    static List<MappedColumn> in(Metadata mapping) {
        return mapping.getEntityBindings().stream()
                .filter(entity -> entity.getMappedClass() != null)
                .flatMap(entity -> new PlainColumns(entity).find())
                .toList();
    }

    private Stream<MappedColumn> find() {
        for (Property property : entity.getProperties()) {
            if (!property.isSynthetic() && property.getValue() != entity.getIdentifierMapper()) {
                visit(null, property, List.of(), false);
            }
        }
        return found.stream();
    }

    private void visit(@Nullable Component embeddable, Property property, List<String> above, boolean inCollection) {
        Class<?> owner = embeddable == null ? entity.getMappedClass() : ownerOf(property, embeddable);
        List<String> path =
                Stream.concat(above.stream(), Stream.of(property.getName())).toList();
        DistributedId annotation = Annotations.on(owner, property.getName()).orElse(null);
        if (annotation != null) {
            IdProperty filled = MappedTypes.annotated(
                    entity, embeddable, owner, property.getName(), property.getValue(), annotation);
            found.add(MappedColumn.plain(entity, path, property.getValue(), inCollection ? refused(filled) : filled));
        } else if (property.getValue() instanceof Component embedded) {
            visitParts(embedded, path, inCollection);
        } else if (property.getValue() instanceof Collection many && many.getElement() instanceof Component element) {
            visitParts(element, path, true);
        }
    }

    private void visitParts(Component embedded, List<String> path, boolean inCollection) {
        if (!embedded.isDynamic()) {
            embedded.getProperties().forEach(part -> visit(embedded, part, path, inCollection));
        }
    }

    private static Class<?> ownerOf(Property part, Component embedded) {
        Class<?> type = embedded.getComponentClass();
        String subclass = embedded.isPolymorphic() ? embedded.getPropertyDeclaringClass(part) : null;
        try {
            return subclass == null ? type : Class.forName(subclass, false, type.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException("Loading a class that Hibernate has mapped", e);
        }
    }

    private IdProperty refused(IdProperty property) {
        return property.refused(new IdRefusedException(
                property + " is in an element collection of " + entity.getJpaEntityName()
                        + ", where idgen cannot fill it.",
                "Make the element an entity, or set the value from an IdGenerator."));
    }
}
