package dev.idgen.internal.hibernate;

import dev.idgen.IdGenerationException;
import dev.idgen.internal.column.ColumnGroup;
import dev.idgen.internal.column.FilledColumn;
import dev.idgen.internal.column.IdColumn;
import dev.idgen.internal.column.IdProperty;
import dev.idgen.internal.column.TakenOver;
import dev.idgen.internal.column.ValueType;
import dev.idgen.internal.takeover.TakeoverSettings;
import java.util.List;
import java.util.stream.Stream;
import org.hibernate.boot.model.relational.SqlStringGenerationContext;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.generator.Generator;
import org.hibernate.mapping.Column;
import org.hibernate.mapping.DenormalizedTable;
import org.hibernate.mapping.PersistentClass;
import org.hibernate.mapping.SingleTableSubclass;
import org.hibernate.mapping.Table;
import org.hibernate.mapping.Value;
import org.hibernate.persister.entity.EntityPersister;
import org.hibernate.type.ComponentType;
import org.jspecify.annotations.Nullable;

/** One property that idgen fills: its place in Hibernate's mapping, and the source of its values. */
final class MappedColumn {

    private final @Nullable PersistentClass entity;
    private final Value value;
    private final IdProperty property;
    private final @Nullable Generator replaced;

    /** Null until the session factory is built, and for good if idgen is turned off. */
    private volatile @Nullable FilledColumn values;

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

    /** Connects the property to its column, whose name is known only once the session factory is being built. */
    void attachTo(ColumnGroup group, SqlStringGenerationContext sql, TakeoverSettings takeover) {
        values = group.of(describe(sql, takeover));
    }

    /** Returns a new value for the entity that the session is about to insert. */
    Object next(SharedSessionContractImplementor session, Object owner) {
        return values().next(owner);
    }

    FilledColumn values() {
        FilledColumn attached = values;
        if (attached == null) {
            throw new IdGenerationException(property + " has @DistributedId, but idgen is not active in this"
                    + " persistence unit. Check idgen.enabled, and that Spring creates the EntityManagerFactory.");
        }
        return attached;
    }

    /**
     * Returns the id for a new entity. Hibernate would overwrite a preset one without a word in a stateless session.
     *
     * @param part the name of this column's part of a composite id, or null for a simple id
     */
    Object nextId(SharedSessionContractImplementor session, Object owner, @Nullable String part, boolean keepPreset) {
        EntityPersister persister = session.getEntityPersister(null, owner);
        Object preset = persister.getIdentifier(owner, session);
        if (part != null && preset != null) {
            ComponentType composite = (ComponentType) persister.getIdentifierType();
            preset = composite.getPropertyValue(preset, composite.getPropertyIndex(part), session);
        }
        if (preset == null || ValueType.isUnset(preset) || (part == null && meansUnsaved(persister, preset))) {
            return next(session, owner);
        }
        if (keepPreset) {
            return preset;
        }
        throw new IdGenerationException(property + " is already set on a new entity. Leave it empty, or keep"
                + " such ids with @DistributedId(allowPreset = true).");
    }

    /** As for an id that the entity's constructor sets to -1. */
    private static boolean meansUnsaved(EntityPersister persister, Object id) {
        return Boolean.TRUE.equals(
                persister.getIdentifierMapping().getUnsavedStrategy().isUnsaved(id));
    }

    IdColumn describe(SqlStringGenerationContext sql, TakeoverSettings takeover) {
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
                replaced == null
                        ? null
                        : TakenOver.from(
                                ReplacedGenerators.counter(replaced, sql),
                                String.valueOf(ReplacedGenerators.strategy(replaced)),
                                takeover));
    }

    private static String keyOf(Value value, String suffix) {
        Table table = value.getTable();
        String schema = table.getSchema() == null ? "" : table.getSchema() + ".";
        return IdColumn.keyOf(
                schema + table.getName(), value.getColumns().get(0).getName() + suffix);
    }

    private Column column() {
        return value.getColumns().get(0);
    }

    IdProperty property() {
        return property;
    }
}
