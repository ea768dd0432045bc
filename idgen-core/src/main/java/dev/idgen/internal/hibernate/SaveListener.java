package dev.idgen.internal.hibernate;

import org.hibernate.engine.spi.EntityEntry;
import org.hibernate.event.spi.EventSource;
import org.hibernate.event.spi.MergeContext;
import org.hibernate.event.spi.MergeEvent;
import org.hibernate.event.spi.MergeEventListener;
import org.hibernate.event.spi.PersistContext;
import org.hibernate.event.spi.PersistEvent;
import org.hibernate.event.spi.PersistEventListener;
import org.jspecify.annotations.Nullable;

/** Stands before or after Hibernate's listeners for persist and merge. Hibernate takes only one listener of a class. */
abstract class SaveListener implements PersistEventListener, MergeEventListener {

    /** @param entity null before a merge */
    abstract void onSave(EventSource session, @Nullable Object entity);

    @Override
    public void onPersist(PersistEvent event) {
        onSave(event.getSession(), event.getObject());
    }

    @Override
    public void onPersist(PersistEvent event, PersistContext cascade) {
        onPersist(event);
    }

    @Override
    public void onMerge(MergeEvent event) {
        onSave(event.getSession(), event.getResult());
    }

    @Override
    public void onMerge(MergeEvent event, MergeContext cascade) {
        onMerge(event);
    }

    /** Tells the callbacks which session they will run for. */
    static final class Before extends SaveListener {

        private final PrePersist callbacks;

        Before(PrePersist callbacks) {
            this.callbacks = callbacks;
        }

        @Override
        void onSave(EventSource session, @Nullable Object entity) {
            callbacks.runFor(session);
        }
    }

    /** Fills the columns whose shard key came with a cascade. */
    static final class After extends SaveListener {

        private final PersistenceUnitIds unit;
        private final PrePersist callbacks;

        After(PersistenceUnitIds unit, PrePersist callbacks) {
            this.unit = unit;
            this.callbacks = callbacks;
        }

        @Override
        void onSave(EventSource session, @Nullable Object entity) {
            // A merge turns to an entity after its cascades, whose callbacks may have used another session.
            callbacks.runFor(session);
            EntityEntry entry = entity == null
                    ? null
                    : session.getPersistenceContextInternal().getEntry(entity);
            if (entity != null && entry != null && !entry.isExistsInDatabase() && entry.getLoadedState() != null) {
                // The pending INSERT shares this array.
                unit.entityColumns(entry.getPersister()).fillState(entity, entry.getLoadedState(), session);
            }
        }
    }
}
