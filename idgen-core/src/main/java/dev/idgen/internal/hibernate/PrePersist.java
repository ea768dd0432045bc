package dev.idgen.internal.hibernate;

import dev.idgen.internal.column.ValueType;
import dev.idgen.internal.hibernate.EntityColumns.Stage;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.jpa.event.spi.CallbackRegistry;
import org.hibernate.persister.entity.EntityPersister;
import org.hibernate.type.ComponentType;
import org.jspecify.annotations.Nullable;

/**
 * Fits idgen's values around an entity's {@code @PrePersist} callbacks. A value is filled before them, so that they can
 * read it, unless it needs a shard key that is not set yet. Then it is filled after them.
 */
@SuppressWarnings("ThreadLocalUsage") // One for each session factory, whose saves may be nested in another's.
final class PrePersist {

    /**
     * An entity whose callbacks have run early.
     *
     * @param idParts the parts of its composite id as they left them, or none
     */
    private record Early(Object entity, List<?> idParts) {}

    private final PersistenceUnitIds unit;
    private final SessionFactoryImplementor factory;
    private final CallbackRegistry callbacks;

    /** Hibernate gives callbacks no session. Weak, since nothing marks the end of a save that throws. */
    private final ThreadLocal<@Nullable WeakReference<SharedSessionContractImplementor>> saving = new ThreadLocal<>();

    private final ThreadLocal<@Nullable Early> early = new ThreadLocal<>();

    PrePersist(PersistenceUnitIds unit, SessionFactoryImplementor factory) {
        this.unit = unit;
        this.factory = factory;
        this.callbacks = factory.getEventEngine().getCallbackRegistry();
    }

    void runFor(SharedSessionContractImplementor session) {
        if (session() != session) {
            saving.set(new WeakReference<>(session));
        }
    }

    /** Returns the session of this thread's persist or merge. */
    @Nullable
    SharedSessionContractImplementor session() {
        WeakReference<SharedSessionContractImplementor> session = saving.get();
        return session == null ? null : session.get();
    }

    /** Hibernate wants the id before it runs the callbacks, so they run now, and may set its shard key. */
    Object runBefore(Supplier<Object> id, Object entity, SharedSessionContractImplementor session) {
        Early done = early.get();
        if (done != null && done.entity() == entity) {
            return id.get();
        }
        EntityPersister persister = session.getEntityPersister(null, entity);
        unit.entityColumns(persister).fill(entity, session, Stage.BEFORE_CALLBACKS);
        callbacks.preCreate(entity);
        Object value = id.get();
        early.set(new Early(
                entity,
                persister.getIdentifierType() instanceof ComponentType composite
                        ? Arrays.asList(composite.getPropertyValues(persister.getIdentifier(entity, session)))
                        : List.of()));
        return value;
    }

    /** A stateless session shows itself only to the id's generator before Hibernate 7 runs the callbacks. */
    void fillForStateless(Object entity, SharedSessionContractImplementor session) {
        unit.entityColumns(session.getEntityPersister(null, entity)).fill(entity, session, Stage.AFTER_CALLBACKS);
    }

    /** Takes the place of Hibernate's own run of the callbacks. */
    void run(Object entity, @Nullable SharedSessionContractImplementor session) {
        Early done = early.get();
        early.remove();
        EntityPersister persister = session != null
                ? session.getEntityPersister(null, entity)
                : factory.getMappingMetamodel().findEntityDescriptor(entity.getClass());
        if (persister == null) {
            callbacks.preCreate(entity);
            return;
        }
        EntityColumns columns = unit.entityColumns(persister);
        if (done == null || done.entity() != entity) {
            columns.fill(entity, session, Stage.BEFORE_CALLBACKS);
            callbacks.preCreate(entity);
        } else if (!done.idParts().isEmpty() && session != null) {
            restoreIdParts(entity, done.idParts(), persister, session);
        }
        columns.fill(entity, session, Stage.AFTER_CALLBACKS);
    }

    /** Hibernate has just overwritten the composite id with a copy that it took before the callbacks. */
    private static void restoreIdParts(
            Object entity, List<?> set, EntityPersister persister, SharedSessionContractImplementor session) {
        ComponentType type = (ComponentType) persister.getIdentifierType();
        Object id = persister.getIdentifier(entity, session);
        @Nullable Object[] parts = type.getPropertyValues(id);
        for (int i = 0; i < parts.length; i++) {
            if (!ValueType.isUnset(set.get(i))) {
                parts[i] = set.get(i);
            }
        }
        persister.setIdentifier(entity, type.replacePropertyValues(id, parts, session), session);
    }
}
