package dev.idgen.internal.hibernate;

import dev.idgen.DistributedId;
import dev.idgen.internal.column.IdProperty;
import dev.idgen.internal.column.ValueType;
import java.lang.reflect.Member;
import java.util.EnumSet;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.generator.BeforeExecutionGenerator;
import org.hibernate.generator.EventType;
import org.hibernate.generator.EventTypeSets;
import org.hibernate.generator.GeneratorCreationContext;
import org.hibernate.mapping.PersistentClass;
import org.jspecify.annotations.Nullable;

/**
 * Hibernate's side of {@link DistributedId} on a plain column. Hibernate would ask for the value only as it writes the
 * row, so {@link EntityColumns} sets it. This lets the column be empty until then, and refuses if idgen is off.
 */
@SuppressWarnings("serial")
public final class PlainColumnGenerator implements BeforeExecutionGenerator {

    private final String subject;
    private final boolean active;
    private final boolean embedded;

    public PlainColumnGenerator(DistributedId annotation, Member member, GeneratorCreationContext context) {
        PersistentClass entity = context.getPersistentClass();
        embedded = entity == null || !member.getDeclaringClass().isAssignableFrom(entity.getMappedClass());
        subject = member.getDeclaringClass().getSimpleName() + "." + IdProperty.nameOf(member);
        active = PersistenceUnitIds.find(context.getServiceRegistry()) != null;
    }

    @Override
    public @Nullable Object generate(
            SharedSessionContractImplementor session, Object owner, @Nullable Object current, EventType event) {
        if (!active && ValueType.isUnset(current)) {
            throw MappedColumn.inactive(subject);
        }
        return current;
    }

    /** Hibernate 6.6 would write the value back into an embeddable, which a record does not allow. */
    @Override
    public EnumSet<EventType> getEventTypes() {
        return active && embedded ? EventTypeSets.NONE : EventTypeSets.INSERT_ONLY;
    }

    /** Hibernate 7 would otherwise ignore later changes to the property. */
    public boolean allowMutation() {
        return true;
    }
}
