package dev.idgen.hibernate;

import dev.idgen.IdGenerator;
import dev.idgen.table.IdColumn;
import dev.idgen.table.IdProperty;
import java.util.List;
import java.util.stream.Stream;
import org.hibernate.boot.model.relational.SqlStringGenerationContext;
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
    private final IdProperty property;
    private final @Nullable Generator replaced;

    private volatile @Nullable IdGenerator generator;

    /**
     * @param entity null for a property of an embeddable
     * @param replaced Hibernate's own generator, if this column was taken over from it
     */
    MappedColumn(@Nullable PersistentClass entity, Value value, IdProperty property, @Nullable Generator replaced) {
        this.entity = entity;
        this.value = value;
        this.property = property;
        this.replaced = replaced;
    }

    Object identity() {
        return List.of(value.getTable().getExportIdentifier(), column().getName(), property.owner());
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
        String owner = entity instanceof SingleTableSubclass ? "#" + entity.getJpaEntityName() : "";
        return new IdColumn(
                keyOf(value, owner),
                property,
                tables,
                column().getQuotedName(sql.getDialect()),
                replaced == null ? null : ReplacedGenerators.counter(replaced, sql));
    }

    static String keyOf(Value value, String suffix) {
        Table table = value.getTable();
        String schema = table.getSchema() == null ? "" : table.getSchema() + ".";
        return IdColumn.keyOf(
                schema + table.getName(), value.getColumns().get(0).getName() + suffix);
    }

    private Column column() {
        return value.getColumns().get(0);
    }

    void use(IdGenerator bound) {
        generator = bound;
    }

    @Nullable
    IdGenerator generator() {
        return generator;
    }

    IdProperty property() {
        return property;
    }

    @Nullable
    Generator replaced() {
        return replaced;
    }
}
