package dev.idgen.hibernate;

import dev.idgen.IdGenerationException;
import dev.idgen.table.ValueType;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.persister.entity.EntityPersister;
import org.hibernate.type.ComponentType;
import org.jspecify.annotations.Nullable;

/**
 * Makes the values of one mapped column.
 *
 * @param unit null if idgen is turned off
 */
record ColumnValues(@Nullable PersistenceUnitIds unit, MappedColumn column) {

    Object next(Object entity) {
        if (unit == null) {
            throw new IdGenerationException(column.property() + " has @DistributedId, but idgen is not active in this"
                    + " persistence unit. Check idgen.enabled, and that Spring creates the EntityManagerFactory.");
        }
        return column.property().next(() -> unit.generatorOf(column), entity);
    }

    /**
     * Returns the id for a new entity. Hibernate would overwrite a preset one without a word in a stateless session.
     *
     * @param part the name of this column's part of a composite id, or null for a simple id
     */
    Object nextId(SharedSessionContractImplementor session, Object entity, @Nullable String part, boolean keepPreset) {
        EntityPersister persister = session.getEntityPersister(null, entity);
        Object preset = persister.getIdentifier(entity, session);
        if (part != null && preset != null) {
            ComponentType composite = (ComponentType) persister.getIdentifierType();
            preset = composite.getPropertyValue(preset, composite.getPropertyIndex(part), session);
        }
        if (preset == null || ValueType.isUnset(preset) || (part == null && meansUnsaved(persister, preset))) {
            return next(entity);
        }
        if (keepPreset) {
            return preset;
        }
        throw new IdGenerationException(column.property() + " is already set on a new entity. Leave it empty, or keep"
                + " such ids with @DistributedId(allowPreset = true).");
    }

    /** As for an id that the entity's constructor sets to -1. */
    private static boolean meansUnsaved(EntityPersister persister, Object id) {
        return Boolean.TRUE.equals(
                persister.getIdentifierMapping().getUnsavedStrategy().isUnsaved(id));
    }
}
