package dev.idgen.internal.mybatis;

import dev.idgen.IdRefusedException;
import dev.idgen.internal.column.FilledColumn;
import dev.idgen.internal.stack.IdField;
import java.lang.reflect.Field;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;

/** One field that idgen fills, in one entity, during one insert. */
final class Slot {

    final Object entity;
    final IdField field;
    final boolean wasUnset;

    private final @Nullable Object before;

    Slot(Object entity, IdField field) {
        this.entity = entity;
        this.field = field;
        this.before = field.valueIn(entity);
        this.wasUnset = field.property().isUnset(before);
        if (wasUnset && entity.getClass().isRecord()) {
            throw new IdRefusedException(
                    field.property() + " is in a record, and MyBatis cannot hand back a filled copy.",
                    "Make it a class, or create the record with an id from an IdGenerator.");
        }
    }

    static List<Object> entitiesOf(List<Slot> slots) {
        return slots.stream().map(slot -> slot.entity).toList();
    }

    /** By identity, since entities without ids may be equal. */
    static IdentityHashMap<Object, Slot> byEntity(List<Slot> slots) {
        IdentityHashMap<Object, Slot> byEntity = new IdentityHashMap<>(slots.size());
        slots.forEach(slot -> byEntity.put(slot.entity, slot));
        return byEntity;
    }

    @Nullable
    Object value() {
        return field.valueIn(entity);
    }

    void set(@Nullable Object value) {
        ReflectionUtils.setField(field.field(), entity, value);
    }

    void reset() {
        set(before);
    }

    void resetOnRollback(FilledColumn column) {
        Field filled = field.field();
        Object unset = before;
        column.unsetOnRollback(entity, saved -> ReflectionUtils.setField(filled, saved, unset));
    }
}
