package dev.idgen.internal.mybatis;

import dev.idgen.IdFormat;
import dev.idgen.IdRefusedException;
import dev.idgen.internal.stack.IdField;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;

/** An unset id in one entity, and a value of its type that stands for it while the statement is read. */
final class UnsetId {

    // Arbitrary, so that no real argument is likely to equal a marker.
    private static final long FIRST_LONG = 9_214_630_857_120_000_000L;
    private static final int FIRST_INTEGER = 2_113_570_919;

    final Object entity;
    final IdField field;
    final Object marker;

    private final @Nullable Object unset;

    UnsetId(Object entity, IdField field, int index) {
        if (entity.getClass().isRecord()) {
            throw new IdRefusedException(
                    field.property() + " is in a record, and MyBatis cannot hand back a filled copy.",
                    "Make it a class, or create the record with an id from an IdGenerator.");
        }
        this.entity = entity;
        this.field = field;
        this.unset = field.valueIn(entity);
        long id = switch (field.property().type()) {
            case BYTE -> Byte.MAX_VALUE - index;
            case SHORT -> Short.MAX_VALUE - index;
            case INTEGER -> FIRST_INTEGER + index;
            default -> FIRST_LONG + index;
        };
        this.marker = field.property().valueOf(id, IdFormat.PLAIN);
    }

    static boolean couldBeMarker(@Nullable Object value) {
        return value instanceof Number || value instanceof String || value instanceof UUID;
    }

    void set(@Nullable Object value) {
        ReflectionUtils.setField(field.field(), entity, value);
    }

    void reset() {
        set(unset);
    }
}
