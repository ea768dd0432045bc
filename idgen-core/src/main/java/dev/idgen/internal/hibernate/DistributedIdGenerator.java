package dev.idgen.internal.hibernate;

import dev.idgen.DistributedId;
import dev.idgen.internal.column.IdProperty;
import java.lang.annotation.Annotation;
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
 * Hibernate's side of {@link DistributedId} on an id or a part of one. It is no {@code IdentifierGenerator}, since
 * Hibernate rejects those in an {@code @IdClass}.
 */
@SuppressWarnings("serial")
public final class DistributedIdGenerator implements BeforeExecutionGenerator, AnnotationBasedGenerator<DistributedId> {

    private @Nullable MappedColumn column;
    private boolean allowPreset;

    /** Hibernate calls this form up to 7.2. For a part of an id, the context gives the whole id, or no property at all. */
    @Override
    public void initialize(DistributedId annotation, Member member, GeneratorCreationContext context) {
        PersistentClass entity = context.getPersistentClass();
        String name = IdProperty.nameOf(member);
        boolean onIdProperty =
                entity.hasIdentifierProperty() && member.getDeclaringClass().isAssignableFrom(entity.getMappedClass());
        Value value = !onIdProperty && entity.getIdentifier() instanceof Component composite
                ? composite.getProperty(name).getValue()
                : entity.getIdentifier();
        register(annotation, name, value, context);
    }

    /** Later versions call this one. Its default fails on an embedded id. */
    public void initialize(Annotation annotation, GeneratorCreationContext context) {
        PersistentClass entity = context.getPersistentClass();
        Property property = Objects.requireNonNullElseGet(context.getProperty(), entity::getIdentifierProperty);
        register((DistributedId) annotation, property.getName(), property.getValue(), context);
    }

    private void register(DistributedId annotation, String name, Value value, GeneratorCreationContext context) {
        PersistentClass entity = context.getPersistentClass();
        allowPreset = annotation.allowPreset();
        IdProperty property = MappedTypes.annotated(entity, null, entity.getMappedClass(), name, value, annotation);
        MappedColumn mapped = MappedColumn.id(entity, value, property, null);
        PersistenceUnitIds unit = PersistenceUnitIds.find(context.getServiceRegistry());
        column = unit == null ? mapped : unit.register(mapped);
    }

    EntityIdGenerator forEntity() {
        return new EntityIdGenerator(Objects.requireNonNull(column), allowPreset);
    }

    @Override
    public Object generate(
            SharedSessionContractImplementor session,
            @Nullable Object owner,
            @Nullable Object current,
            EventType event) {
        return Objects.requireNonNull(column).nextId(session, owner, allowPreset);
    }

    @Override
    public boolean allowAssignedIdentifiers() {
        return allowPreset;
    }

    @Override
    public EnumSet<EventType> getEventTypes() {
        return EventTypeSets.INSERT_ONLY;
    }
}
