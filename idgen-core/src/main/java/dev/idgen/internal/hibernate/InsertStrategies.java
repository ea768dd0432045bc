package dev.idgen.internal.hibernate;

import java.lang.reflect.Method;
import java.util.Map;
import java.util.Objects;
import org.hibernate.boot.registry.StandardServiceInitiator;
import org.hibernate.metamodel.mapping.EntityMappingType;
import org.hibernate.metamodel.mapping.internal.MappingModelCreationProcess;
import org.hibernate.query.spi.DomainQueryExecutionContext;
import org.hibernate.query.sqm.internal.DomainParameterXref;
import org.hibernate.query.sqm.mutation.internal.SqmMultiTableMutationStrategyProviderStandard;
import org.hibernate.query.sqm.mutation.spi.SqmMultiTableInsertStrategy;
import org.hibernate.query.sqm.mutation.spi.SqmMultiTableMutationStrategyProvider;
import org.hibernate.query.sqm.tree.insert.SqmInsertSelectStatement;
import org.hibernate.query.sqm.tree.insert.SqmInsertStatement;
import org.hibernate.service.spi.ServiceRegistryImplementor;
import org.hibernate.sql.exec.spi.JdbcParameterBindings;
import org.jspecify.annotations.Nullable;

/**
 * Takes the inserts that Hibernate cannot run as one SQL statement: those into several tables, and an insert-select that
 * needs ids. The strategies are proxies, since their interface differs between 6.6 and 7.
 */
@SuppressWarnings("serial")
final class InsertStrategies extends SqmMultiTableMutationStrategyProviderStandard {

    record Initiator(PersistenceUnitIds unit)
            implements StandardServiceInitiator<SqmMultiTableMutationStrategyProvider> {

        @Override
        public Class<SqmMultiTableMutationStrategyProvider> getServiceInitiated() {
            return SqmMultiTableMutationStrategyProvider.class;
        }

        @Override
        public SqmMultiTableMutationStrategyProvider initiateService(
                Map<String, Object> settings, ServiceRegistryImplementor services) {
            return new InsertStrategies(unit);
        }
    }

    private final PersistenceUnitIds unit;

    private InsertStrategies(PersistenceUnitIds unit) {
        this.unit = unit;
    }

    @Override
    public SqmMultiTableInsertStrategy createInsertStrategy(
            EntityMappingType entity, MappingModelCreationProcess creation) {
        if (unit.columnsOf(entity.getEntityName()).isEmpty()) {
            return super.createInsertStrategy(entity, creation);
        }
        // Hibernate's own would create a temporary table, which an entity with one table has no use for.
        SqmMultiTableInsertStrategy original = entity.getEntityPersister().getSqmMultiTableMutationStrategy() == null
                ? null
                : super.createInsertStrategy(entity, creation);
        return VersionedCalls.implement(
                SqmMultiTableInsertStrategy.class, (proxy, method, arguments) -> call(original, method, arguments));
    }

    private static @Nullable Object call(
            @Nullable SqmMultiTableInsertStrategy original, Method method, Object[] arguments) {
        if (!(arguments[0] instanceof SqmInsertStatement<?> statement)) {
            // It prepares or releases the temporary table.
            return original == null ? null : VersionedCalls.invoke(method, original, arguments);
        }
        DomainParameterXref parameters = (DomainParameterXref) arguments[1];
        DomainQueryExecutionContext context = (DomainQueryExecutionContext) arguments[2];
        HqlInsert insert = new HqlInsert(statement, context.getSession().getFactory());
        if (statement instanceof SqmInsertSelectStatement<?> select && insert.omitsColumns()) {
            InsertSelect copy = new InsertSelect(select, parameters);
            return method.getReturnType() == int.class ? copy.run(context) : asHandler(copy, method.getReturnType());
        }
        return VersionedCalls.invoke(
                method, Objects.requireNonNull(original), insert.completedForSeveralTables(), parameters, context);
    }

    /** Hibernate 7 asks for a {@code MultiTableHandler} and its first bindings, and runs that later. */
    private static Object asHandler(InsertSelect copy, Class<?> result) {
        Object handler = VersionedCalls.implement(
                result.getRecordComponents()[0].getType(), (proxy, method, arguments) -> switch (method.getName()) {
                    case "execute" -> copy.run((DomainQueryExecutionContext) arguments[1]);
                    case "dependsOnParameterBindings" -> false;
                    case "isCompatibleWith" -> true;
                    default -> JdbcParameterBindings.NO_BINDINGS;
                });
        return VersionedCalls.construct(result, handler, JdbcParameterBindings.NO_BINDINGS);
    }
}
