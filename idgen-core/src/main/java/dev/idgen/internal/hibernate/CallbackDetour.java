package dev.idgen.internal.hibernate;

import java.util.function.Consumer;
import org.hibernate.jpa.event.spi.CallbackRegistry;
import org.hibernate.jpa.event.spi.CallbackType;

/** Hibernate's entity callbacks, with other code in the place of {@code @PrePersist}. */
record CallbackDetour(CallbackRegistry original, Consumer<Object> prePersist) implements CallbackRegistry {

    @Override
    public void preCreate(Object entity) {
        prePersist.accept(entity);
    }

    @Override
    public boolean hasRegisteredCallbacks(Class<?> entityClass, CallbackType type) {
        return original.hasRegisteredCallbacks(entityClass, type);
    }

    @Override
    public void postCreate(Object entity) {
        original.postCreate(entity);
    }

    @Override
    public boolean preUpdate(Object entity) {
        return original.preUpdate(entity);
    }

    @Override
    public void postUpdate(Object entity) {
        original.postUpdate(entity);
    }

    @Override
    public void preRemove(Object entity) {
        original.preRemove(entity);
    }

    @Override
    public void postRemove(Object entity) {
        original.postRemove(entity);
    }

    @Override
    public boolean postLoad(Object entity) {
        return original.postLoad(entity);
    }

    @Override
    public void release() {
        original.release();
    }
}
