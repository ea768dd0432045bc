package dev.idgen.internal.hibernate;

import org.hibernate.boot.model.relational.Database;
import org.hibernate.boot.model.relational.ExportableProducer;
import org.hibernate.boot.model.relational.SqlStringGenerationContext;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.id.BulkInsertionCapableIdentifierGenerator;
import org.hibernate.id.Configurable;
import org.hibernate.id.OptimizableGenerator;
import org.hibernate.id.enhanced.NoopOptimizer;
import org.hibernate.id.enhanced.Optimizer;
import org.jspecify.annotations.Nullable;

/**
 * Gives Hibernate the ids of one entity. A generator that it has replaced still shapes the schema, so that a team can go
 * back.
 */
@SuppressWarnings("serial")
final class EntityIdGenerator implements OptimizableGenerator, BulkInsertionCapableIdentifierGenerator {

    private final MappedColumn column;
    private final boolean allowPreset;
    private final Optimizer optimizer = new NoopOptimizer(Long.class, 2);

    EntityIdGenerator(MappedColumn column, boolean allowPreset) {
        this.column = column;
        this.allowPreset = allowPreset;
    }

    boolean isAnnotated() {
        return column.replaced() == null;
    }

    @Override
    public Object generate(SharedSessionContractImplementor session, @Nullable Object entity) {
        return column.nextId(session, entity, allowPreset);
    }

    @Override
    public boolean allowAssignedIdentifiers() {
        return allowPreset;
    }

    /** It is never run. An increment above 1 makes Hibernate hand each insert-select to {@link InsertStrategies}. */
    @Override
    public Optimizer getOptimizer() {
        return optimizer;
    }

    @Override
    public void registerExportables(Database database) {
        if (column.replaced() instanceof ExportableProducer producer) {
            producer.registerExportables(database);
        }
    }

    @Override
    public void initialize(SqlStringGenerationContext context) {
        if (column.replaced() instanceof Configurable configurable) {
            configurable.initialize(context);
        }
    }
}
