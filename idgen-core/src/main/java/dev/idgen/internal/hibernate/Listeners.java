package dev.idgen.internal.hibernate;

import dev.idgen.internal.column.ColumnGroup;
import java.util.List;
import org.hibernate.engine.jdbc.spi.SqlExceptionHelper;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.event.internal.AbstractSaveEventListener;
import org.hibernate.event.service.spi.EventListenerRegistry;
import org.hibernate.event.spi.EventType;
import org.hibernate.event.spi.PersistEventListener;
import org.hibernate.exception.spi.SQLExceptionConverter;
import org.hibernate.jpa.event.spi.CallbackRegistry;

/** Hooks idgen into a session factory that has been built, so that all other listeners are in their places. */
final class Listeners {

    private Listeners() {}

    static void install(SessionFactoryImplementor factory, PersistenceUnitIds unit, ColumnGroup group) {
        List<MappedColumn> columns = unit.filled();
        if (columns.stream()
                .anyMatch(column -> !column.isId() || column.property().needsKey())) {
            PrePersist callbacks = new PrePersist(unit, factory);
            columns.forEach(column -> column.waitFor(callbacks));
            aroundSaves(factory, unit, callbacks);
        }
        if (!columns.isEmpty()) {
            beforeInserts(factory, unit);
            afterFailures(factory, group);
        }
    }

    /** Fills the values that Hibernate's generators cannot give in time. */
    private static void aroundSaves(SessionFactoryImplementor factory, PersistenceUnitIds unit, PrePersist callbacks) {
        EventListenerRegistry listeners = factory.getEventEngine().getListenerRegistry();
        CallbackRegistry original = factory.getEventEngine().getCallbackRegistry();
        List<EventType<PersistEventListener>> persists = List.of(EventType.PERSIST, EventType.PERSIST_ONFLUSH);
        for (EventType<?> type : EventType.values()) {
            // The others are the save and saveOrUpdate of Hibernate 6.6.
            boolean tellsSession = persists.contains(type) || type == EventType.MERGE;
            CallbackRegistry detour = new CallbackDetour(
                    original, entity -> callbacks.run(entity, tellsSession ? callbacks.session() : null));
            listeners.getEventListenerGroup(type).fireEventOnEachListener(detour, Listeners::inject);
        }
        SaveListener before = new SaveListener.Before(callbacks);
        SaveListener after = new SaveListener.After(unit, callbacks);
        for (EventType<PersistEventListener> type : persists) {
            listeners.getEventListenerGroup(type).prependListener(before);
            listeners.getEventListenerGroup(type).appendListener(after);
        }
        listeners.getEventListenerGroup(EventType.MERGE).prependListener(before);
        listeners.getEventListenerGroup(EventType.MERGE).appendListener(after);
    }

    private static void inject(Object listener, CallbackRegistry callbacks) {
        if (listener instanceof AbstractSaveEventListener<?> saving) {
            saving.injectCallbackRegistry(callbacks);
        }
    }

    private static void beforeInserts(SessionFactoryImplementor factory, PersistenceUnitIds unit) {
        EventListenerRegistry listeners = factory.getEventEngine().getListenerRegistry();
        InsertListener listener = new InsertListener(unit);
        listeners.getEventListenerGroup(EventType.PRE_INSERT).prependListener(listener);
        listeners.getEventListenerGroup(EventType.PRE_UPSERT).prependListener(listener);
    }

    /** Every statement that fails passes this converter, batched or not. */
    private static void afterFailures(SessionFactoryImplementor factory, ColumnGroup columns) {
        SqlExceptionHelper helper = factory.getJdbcServices().getSqlExceptionHelper();
        SQLExceptionConverter original = helper.getSqlExceptionConverter();
        helper.setSqlExceptionConverter((failure, message, sql) -> {
            if (sql != null) {
                columns.insertFailed(sql, failure);
            }
            return original.convert(failure, message, sql);
        });
    }
}
