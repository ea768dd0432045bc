package dev.idgen.internal.mybatis;

import dev.idgen.internal.column.IdColumn;
import dev.idgen.internal.column.IdProperty;
import dev.idgen.internal.column.OldCounter;
import dev.idgen.internal.column.TakenOver;
import dev.idgen.internal.mybatis.sql.SqlName;
import dev.idgen.internal.takeover.TakeoverSettings;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A column that the database numbers for MyBatis. Its names are as they are written in SQL.
 *
 * @param owner the entity, or else the mapper
 * @param path the {@code keyProperty} that is given the id, if any
 */
record DatabaseKey(
        String table,
        String column,
        Class<?> mapper,
        Class<?> owner,
        String property,
        Class<?> type,
        @Nullable String path) {

    /** Names the old way in the report. */
    static final String WAS = "AUTO";

    DatabaseKey in(String otherTable) {
        return new DatabaseKey(otherTable, column, mapper, owner, property, type, path);
    }

    /** For a column that idgen does not fill, whose property may be of any type. */
    DatabaseKey asLong() {
        return new DatabaseKey(table, column, mapper, owner, property, Long.class, path);
    }

    /** Returns those by which the takeover's settings select it, the more specific one first. */
    Stream<Class<?>> classes() {
        return Stream.<Class<?>>of(owner, mapper).filter(type -> type != Void.class || owner == Void.class);
    }

    boolean hasEntity() {
        return !owner.isInterface() && owner != Void.class;
    }

    IdColumn toColumn(String generator, TakeoverSettings settings) {
        // A column that the database numbers holds numbers, even if the entity shows them as text.
        Class<?> stored = type == String.class ? Long.class : type;
        return new IdColumn(
                IdColumn.keyOf(table, column),
                new IdProperty(owner, property, stored, generator, ""),
                List.of(table),
                column,
                TakenOver.from(new OldCounter.Identity(), WAS, settings));
    }

    @Override
    public String toString() {
        return (owner == Void.class ? SqlName.plain(table) : owner.getSimpleName()) + "." + property;
    }
}
