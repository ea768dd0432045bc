package dev.idgen.internal.hibernate;

import dev.idgen.IdGenerationException;
import dev.idgen.internal.column.IdProperty;
import dev.idgen.internal.column.ValueType;
import java.lang.reflect.Field;
import java.util.Optional;
import java.util.stream.Stream;
import org.hibernate.annotations.TenantId;
import org.hibernate.engine.spi.SharedSessionContractImplementor;

/** A scope that is a {@link TenantId}. Hibernate fills that only as it writes the row, which is too late for a number. */
record TenantScope(Field field) {

    static Optional<TenantScope> of(IdProperty property) {
        return Annotations.on(property.owner(), property.scopeBy(), TenantId.class)
                .flatMap(tenant -> Annotations.classesOf(property.owner())
                        .flatMap(type -> Stream.of(type.getDeclaredFields()))
                        .filter(field -> field.getName().equals(property.scopeBy()) && field.trySetAccessible())
                        .findFirst())
                .map(TenantScope::new);
    }

    /** Hibernate checks a tenant that is already set. */
    void fill(Object owner, SharedSessionContractImplementor session) {
        try {
            Object tenant = session.getTenantIdentifierValue();
            if (tenant != null && ValueType.isUnset(field.get(owner))) {
                field.set(owner, tenant);
            }
        } catch (IllegalAccessException e) {
            throw new IdGenerationException("The tenant in " + field + " cannot be set. Set it before saving.", e);
        }
    }
}
