package dev.idgen.internal.column;

import dev.idgen.IdGenerationException;
import dev.idgen.IdRefusedException;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Reads the number that decides an entity's shard. */
final class ShardKey {

    final PropertyPath path;

    ShardKey(Class<?> entity, String shardBy, String subject) {
        this.path = new PropertyPath(entity, shardBy, subject + " is sharded by '" + shardBy + "'", "shardBy");
        Class<?> type = ValueObjects.contentType(path.type);
        if (!PropertyPath.isOpen(type) && !isNumber(type)) {
            throw new IdRefusedException(
                    path + ", which is a " + type.getSimpleName() + ".",
                    "Name a whole number in shardBy, or a value object around one.");
        }
    }

    private static boolean isNumber(Class<?> type) {
        return ValueType.of(type).filter(ValueType::isNumber).isPresent();
    }

    long of(@Nullable Object entity) {
        if (entity == null) {
            throw new IdRefusedException(
                    path + ", which idgen cannot read from an INSERT statement.",
                    "Give the statement a value from IdGenerator.nextIdInShardOf, or save an entity.");
        }
        Object value = ValueObjects.content(path.valueIn(entity));
        if (!(value instanceof Number number) || ValueType.isUnset(number) || !fitsLong(number)) {
            throw new IdGenerationException(
                    path + ", which must be set to a whole number of 64 bits, other than 0, when the entity is saved.");
        }
        return number.longValue();
    }

    private static boolean fitsLong(Number number) {
        return number instanceof Long
                || number instanceof Integer
                || (isNumber(number.getClass())
                        && new BigDecimal(number.toString()).compareTo(BigDecimal.valueOf(number.longValue())) == 0);
    }
}
