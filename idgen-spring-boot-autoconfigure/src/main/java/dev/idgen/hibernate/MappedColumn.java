package dev.idgen.hibernate;

import dev.idgen.IdGenerator;
import dev.idgen.table.ColumnBinder.Binding;
import dev.idgen.table.IdColumn;
import dev.idgen.table.ValueType;
import java.util.List;
import java.util.stream.Stream;
import org.hibernate.boot.model.relational.SqlStringGenerationContext;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.generator.Generator;
import org.hibernate.mapping.Column;
import org.hibernate.mapping.DenormalizedTable;
import org.hibernate.mapping.PersistentClass;
import org.hibernate.mapping.SingleTableSubclass;
import org.hibernate.mapping.Table;
import org.hibernate.mapping.Value;
import org.jspecify.annotations.Nullable;

/** One property that idgen fills: its place in Hibernate's mapping and, once it is bound, its generator. */
final class MappedColumn {

    private final @Nullable PersistentClass entity;
    private final Value value;
    private final String property;
    private final String generatorName;
    private final ValueType type;
    private final @Nullable Generator replaced;

    private volatile @Nullable Binding binding;

    /**
     * @param entity null for a property of an embeddable
     * @param replaced Hibernate's own generator, if this column was taken over from it
     */
    MappedColumn(
            @Nullable PersistentClass entity,
            Value value,
            String property,
            String generatorName,
            @Nullable Generator replaced) {
        this.entity = entity;
        this.value = value;
        this.property = property;
        this.generatorName = generatorName;
        this.replaced = replaced;
        // The mapping knows the real type of a generic "T id"; reflection sees only its bound.
        this.type = ValueType.of(value.getType().getReturnedClass(), property, generatorName);
    }

    Object identity() {
        return List.of(value.getTable().getExportIdentifier(), column().getName(), property);
    }

    IdColumn describe(SqlStringGenerationContext sql) {
        Table table = value.getTable();
        Stream<Table> unionTables = entity == null
                ? Stream.empty()
                : entity.getSubclassClosure().stream()
                        .map(PersistentClass::getTable)
                        .filter(DenormalizedTable.class::isInstance);
        List<String> tables = Stream.concat(Stream.of(table), unionTables)
                .filter(Table::isPhysicalTable)
                .map(each -> each.getQualifiedName(sql))
                .distinct()
                .toList();
        // Sibling subclasses may fill one column from different generators.
        String owner = entity instanceof SingleTableSubclass ? "." + entity.getJpaEntityName() : "";
        String schema = table.getSchema() == null ? "" : table.getSchema() + ".";
        return new IdColumn(
                IdColumn.keyOf(schema + table.getName(), column().getName() + owner),
                property,
                tables,
                column().getQuotedName(sql.getDialect()),
                type,
                replaced == null ? null : ReplacedGenerators.counter(replaced, sql));
    }

    private Column column() {
        return value.getColumns().get(0);
    }

    /** A takeover must never leave an entity with its old generator unnoticed. */
    void checkInUse(SessionFactoryImplementor factory) {
        if (replaced != null && entity != null && value == entity.getIdentifier()) {
            Generator used = factory.getMappingMetamodel()
                    .getEntityDescriptor(entity.getEntityName())
                    .getGenerator();
            if (!(used instanceof TakeoverGenerator)) {
                throw Takeover.hadNoEffect(property);
            }
        }
    }

    void use(Binding bound) {
        binding = bound;
    }

    @Nullable
    Binding binding() {
        return binding;
    }

    @Nullable
    IdGenerator generator() {
        Binding bound = binding;
        return bound == null ? null : bound.generator();
    }

    String property() {
        return property;
    }

    String generatorName() {
        return generatorName;
    }

    ValueType type() {
        return type;
    }

    @Nullable
    Generator replaced() {
        return replaced;
    }
}
