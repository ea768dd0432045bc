package dev.idgen.internal.hibernate;

import dev.idgen.DistributedId;
import dev.idgen.internal.column.IdProperty;
import dev.idgen.internal.column.ValueType;
import java.lang.reflect.Member;
import java.util.EnumSet;
import java.util.Objects;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.generator.AnnotationBasedGenerator;
import org.hibernate.generator.BeforeExecutionGenerator;
import org.hibernate.generator.EventType;
import org.hibernate.generator.EventTypeSets;
import org.hibernate.generator.GeneratorCreationContext;
import org.hibernate.mapping.Component;
import org.hibernate.mapping.PersistentClass;
import org.hibernate.mapping.Property;
import org.hibernate.mapping.Value;
import org.jspecify.annotations.Nullable;

/**
 * Hibernate's side of {@link DistributedId}. It is no {@code IdentifierGenerator}, since Hibernate rejects those on plain
 * columns and in an {@code @IdClass}.
 */
@SuppressWarnings("serial")
public final class DistributedIdGenerator implements BeforeExecutionGenerator, AnnotationBasedGenerator<DistributedId> {

    private @Nullable MappedColumn column;
    private @Nullable String idPart;
    private boolean isId;
    private boolean allowPreset;

    /** Hibernate 7 deprecates this form, but 6.6 has no other. */
    @Override
    public void initialize(DistributedId annotation, Member member, GeneratorCreationContext context) {
        PersistentClass entity = context.getPersistentClass();
        Property property = context.getProperty();
        String name = IdProperty.nameOf(member);
        // For a part of a composite id, the context gives the whole id, or no property at all.
        Value value = property == null ? entity.getIdentifier() : property.getValue();
        if (value instanceof Component composite) {
            value = composite.getProperty(name).getValue();
        }
        if (entity != null && entity.getIdentifier() instanceof Component id && hasPart(id, value)) {
            idPart = name;
        }
        isId = idPart != null || (entity != null && value == entity.getIdentifier());
        allowPreset = annotation.allowPreset();
        Class<?> owner = entity == null ? member.getDeclaringClass() : entity.getMappedClass();
        // The mapping knows the real type of a generic "T id"; reflection sees only its bound.
        Class<?> type = value.getType().getReturnedClass();
        MappedColumn mapped = new MappedColumn(
                entity, value, new IdProperty(owner, name, type, annotation.value(), annotation.shardBy()), null);
        PersistenceUnitIds unit = PersistenceUnitIds.find(context.getServiceRegistry());
        column = unit == null ? mapped : unit.register(mapped);
    }

    private static boolean hasPart(Component id, Value value) {
        return id.getProperties().stream().anyMatch(part -> part.getValue() == value);
    }

    @Override
    public Object generate(
            SharedSessionContractImplementor session, Object owner, @Nullable Object current, EventType event) {
        MappedColumn source = Objects.requireNonNull(column);
        if (isId) {
            return source.nextId(session, owner, idPart, allowPreset);
        }
        return current == null || ValueType.isUnset(current) ? source.next(session, owner) : current;
    }

    @Override
    public boolean allowAssignedIdentifiers() {
        return allowPreset || !isId;
    }

    @Override
    public EnumSet<EventType> getEventTypes() {
        return EventTypeSets.INSERT_ONLY;
    }
}
