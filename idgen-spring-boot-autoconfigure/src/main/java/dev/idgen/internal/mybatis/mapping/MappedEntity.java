package dev.idgen.internal.mybatis.mapping;

import dev.idgen.internal.mybatis.sql.SqlName;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An entity of MyBatis-Plus or MyBatis-Flex. The table and the columns are as they are written in SQL.
 *
 * @param columns by property
 * @param numberedKey the property that the database numbers
 * @param assignedKeys the properties that the library fills before an insert, with its name for how
 */
public record MappedEntity(
        Class<?> type,
        String table,
        Map<String, String> columns,
        @Nullable String numberedKey,
        Map<String, String> assignedKeys) {

    public Optional<String> columnOf(String property) {
        return Optional.ofNullable(columns.get(property));
    }

    public boolean isIn(String otherTable) {
        return SqlName.same(table, otherTable);
    }
}
