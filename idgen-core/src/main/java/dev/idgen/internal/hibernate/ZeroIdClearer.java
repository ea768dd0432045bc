package dev.idgen.internal.hibernate;

import dev.idgen.IdRefusedException;
import dev.idgen.internal.column.ValueType;
import org.hibernate.engine.spi.IdentifierValue;
import org.hibernate.event.service.spi.EventListenerRegistry;
import org.hibernate.event.spi.EventSource;
import org.hibernate.event.spi.EventType;
import org.hibernate.event.spi.MergeContext;
import org.hibernate.event.spi.MergeEvent;
import org.hibernate.event.spi.MergeEventListener;
import org.hibernate.event.spi.PersistContext;
import org.hibernate.event.spi.PersistEvent;
import org.hibernate.event.spi.PersistEventListener;
import org.hibernate.persister.entity.EntityPersister;
import org.hibernate.proxy.HibernateProxy;
import org.jspecify.annotations.Nullable;

/**
 * Clears the id of a new entity such as Kotlin's {@code val id: Long? = 0}. Hibernate learns what "no id" looks like from
 * the constructor without arguments, where Kotlin leaves null, and so takes the 0 for a detached entity's id.
 */
final class ZeroIdClearer implements PersistEventListener, MergeEventListener {

    void runFirstIn(EventListenerRegistry listeners) {
        listeners.getEventListenerGroup(EventType.PERSIST).prependListener(this);
        listeners.getEventListenerGroup(EventType.PERSIST_ONFLUSH).prependListener(this);
        listeners.getEventListenerGroup(EventType.MERGE).prependListener(this);
    }

    @Override
    public void onPersist(PersistEvent event) {
        clear(event.getSession(), event.getEntityName(), event.getObject(), false);
    }

    @Override
    public void onPersist(PersistEvent event, PersistContext cascade) {
        onPersist(event);
    }

    @Override
    public void onMerge(MergeEvent event) {
        clear(event.getSession(), event.getEntityName(), event.getOriginal(), true);
    }

    @Override
    public void onMerge(MergeEvent event, MergeContext cascade) {
        onMerge(event);
    }

    private static void clear(EventSource session, @Nullable String name, Object entity, boolean merging) {
        if (entity instanceof HibernateProxy
                || session.getPersistenceContextInternal().isEntryFor(entity)) {
            return;
        }
        EntityPersister persister = session.getEntityPersister(name, entity);
        if (!(persister.getGenerator() instanceof EntityIdGenerator own && own.isAnnotated())) {
            return;
        }
        Object id = persister.getIdentifier(entity, session);
        IdentifierValue unsaved = persister.getIdentifierMapping().getUnsavedStrategy();
        if (!ValueType.isUnset(id)
                || !Boolean.FALSE.equals(unsaved.isUnsaved(id))
                // An old table may really have a row 0.
                || (merging && session.find(persister.getMappedClass(), id) != null)) {
            return;
        }
        if (merging && id instanceof String) {
            // A merge fills a copy, and would leave null in a property that Kotlin holds to be never null.
            throw new IdRefusedException(
                    "The id of a new " + persister.getMappedClass().getSimpleName()
                            + " is empty, which Hibernate takes for the id of an existing row.",
                    "Leave it null. In Kotlin, write val id: String? = null.");
        }
        persister.setIdentifier(entity, unsaved.getDefaultValue(id), session);
    }
}
