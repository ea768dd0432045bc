package dev.idgen.internal.shardingsphere;

import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.shardingsphere.infra.metadata.database.schema.model.ShardingSphereSchema;
import org.springframework.beans.BeanWrapper;
import org.springframework.beans.PropertyAccessorFactory;

/** Calls the getters that ShardingSphere renamed between 5.5.0 and 5.5.2. */
final class RenamedGetters {

    private RenamedGetters() {}

    static String databaseName(Object connection) {
        return (String) read(connection, "currentDatabaseName", "databaseName");
    }

    static Stream<ShardingSphereSchema> schemas(Object database) {
        Object schemas = read(database, "allSchemas", "schemas");
        Collection<?> all = schemas instanceof Map<?, ?> byName ? byName.values() : (Collection<?>) schemas;
        return all.stream().map(ShardingSphereSchema.class::cast);
    }

    private static Object read(Object target, String name, String formerName) {
        BeanWrapper getters = PropertyAccessorFactory.forBeanPropertyAccess(target);
        return Objects.requireNonNull(getters.getPropertyValue(getters.isReadableProperty(name) ? name : formerName));
    }
}
