package dev.idgen.internal.column;

import dev.idgen.IdGenerationException;
import dev.idgen.IdRefusedException;
import dev.idgen.internal.generator.FedColumn;
import dev.idgen.internal.generator.ScopeName;
import java.math.BigDecimal;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads the scope that an entity is counted in. */
final class ScopeKey {

    final PropertyPath path;

    /** The names that its column may have, the likeliest first. */
    final List<String> columnNames;

    private final Class<?> type;

    /** @param column as it is written in SQL, or empty if only the property's name can tell */
    ScopeKey(Class<?> entity, String scopeBy, String column, String subject) {
        this.path = new PropertyPath(entity, scopeBy, subject + " is counted by '" + scopeBy + "'", "scopeBy");
        this.type = path.type.isEnum() ? path.type : ValueObjects.contentType(path.type);
        String joined = scopeBy.replace(".", "");
        this.columnNames =
                column.isEmpty() ? List.of(joined, scopeBy.replaceFirst("\\.(id|value)$", "")) : List.of(column);
        if (!PropertyPath.isOpen(type) && !type.isEnum() && ValueType.of(type).isEmpty()) {
            throw new IdRefusedException(
                    path + ", which is a " + type.getSimpleName() + ".",
                    "Name a text, number, enum or UUID in scopeBy, or a path to one, such as " + scopeBy + ".id.");
        }
    }

    /** Whether a column of that kind holds the scope as it is, and not as an ordinal or a code. */
    boolean isStoredAs(FedColumn.Kind kind) {
        return kind != FedColumn.Kind.NUMBER || !(type.isEnum() || type == UUID.class);
    }

    ScopeName of(@Nullable Object entity) {
        if (entity == null) {
            throw new IdRefusedException(
                    path + ", which idgen cannot read from an INSERT statement.",
                    "Give the statement a value from IdGenerator.scoped, or save an entity.");
        }
        Object found = path.valueIn(entity);
        if (found instanceof Enum<?> constant) {
            return new ScopeName(constant.name());
        }
        Object value = ValueObjects.content(found);
        if (value == null || ValueType.of(value.getClass()).isEmpty() || value.equals("")) {
            throw new IdGenerationException(
                    path + ", which must be set to a text or a number when the entity is saved.");
        }
        return new ScopeName(
                value instanceof BigDecimal number ? number.stripTrailingZeros().toPlainString() : value.toString());
    }
}
