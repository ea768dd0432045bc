package dev.idgen.internal.datajdbc;

import dev.idgen.internal.column.ColumnGroup;
import dev.idgen.internal.column.FilledColumn;
import dev.idgen.internal.column.IdColumn;
import dev.idgen.internal.datajdbc.MappedFields.Mapped;
import dev.idgen.internal.input.Problems;
import dev.idgen.internal.stack.IdField;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.core.CollectionFactory;
import org.springframework.data.jdbc.core.convert.JdbcCustomConversions;
import org.springframework.data.mapping.PersistentPropertyAccessor;
import org.springframework.data.relational.core.mapping.RelationalMappingContext;
import org.springframework.data.relational.core.mapping.RelationalPersistentEntity;
import org.springframework.data.relational.core.mapping.RelationalPersistentProperty;
import org.springframework.data.relational.core.sql.IdentifierProcessing;

/** Fills the aggregates of one mapping context. An immutable entity is copied, and so is whatever holds it. */
final class Aggregates {

    /** Where an entity's columns are: an embedded one has its owner's table, and a prefix. */
    private record Row(RelationalPersistentEntity<?> table, String prefix) {

        Row embed(RelationalPersistentProperty property) {
            return new Row(table, prefix + property.getEmbeddedPrefix());
        }
    }

    private final RelationalMappingContext mapping;
    private final IdentifierProcessing quoting;
    private final MappedFields fields;
    private final ColumnGroup columns;
    private final FailedInserts failures;

    Aggregates(
            RelationalMappingContext mapping,
            List<JdbcCustomConversions> converters,
            IdentifierProcessing quoting,
            ColumnGroup columns,
            FailedInserts failures) {
        this.mapping = mapping;
        this.fields = new MappedFields(mapping, converters);
        this.quoting = quoting;
        this.columns = columns;
        this.failures = failures;
    }

    /** Checks the tables of all entities that are mapped so far. */
    void start() {
        Set<Class<?>> embedded = new HashSet<>();
        mapping.getPersistentEntities()
                .forEach(entity -> entity.forEach(property -> {
                    if (property.isEmbedded()) {
                        embedded.add(property.getType());
                    }
                }));
        List<IdColumn> found = new ArrayList<>();
        List<? extends RelationalPersistentEntity<?>> entities = mapping.getPersistentEntities().stream()
                .filter(entity -> !embedded.contains(entity.getType()))
                .toList();
        Problems.checkAll(
                () -> Problems.forEach(entities, entity -> collect(entity, new Row(entity, ""), found)),
                () -> columns.start(found));
    }

    private void collect(RelationalPersistentEntity<?> entity, Row row, List<IdColumn> found) {
        fields.of(entity).forEach(field -> found.add(columnOf(field, row)));
        for (RelationalPersistentProperty property : entity) {
            if (property.isEmbedded()) {
                collect(mapping.getRequiredPersistentEntity(property.getType()), row.embed(property), found);
            }
        }
    }

    boolean maps(Class<?> type) {
        return mapping.hasPersistentEntityFor(type);
    }

    /**
     * Fills a new root, and the children of any root: each save inserts those afresh.
     *
     * @param last whether no callback is left that could set a shard key
     */
    Object fill(Object root, boolean last) {
        RelationalPersistentEntity<?> entity = entityOf(root);
        return new Pass(true, last).fill(root, new Row(entity, ""), entity.isNew(root), true);
    }

    /** Fills only what goes into the root's own row. */
    Object fillRow(Object root, boolean last) {
        return new Pass(false, last).fill(root, new Row(entityOf(root), ""), true, true);
    }

    private RelationalPersistentEntity<?> entityOf(Object instance) {
        return mapping.getRequiredPersistentEntity(instance.getClass());
    }

    private IdColumn columnOf(Mapped mapped, Row row) {
        failures.watch();
        return mapped.field()
                .storedIn(
                        row.table().getQualifiedTableName().toSql(quoting),
                        mapped.column().transform(row.prefix()::concat).toSql(quoting));
    }

    /** One walk through one aggregate. */
    private final class Pass {

        private final boolean withChildren;
        private final boolean last;
        private int filled;

        /** The columns whose values went into copies, for which nothing that is mutable has been changed yet. */
        private final List<FilledColumn> inCopies = new ArrayList<>();

        Pass(boolean withChildren, boolean last) {
            this.withChildren = withChildren;
            this.last = last;
        }

        Object fill(Object instance, Row row, boolean isInserted, boolean inRoot) {
            RelationalPersistentEntity<?> entity = entityOf(instance);
            PersistentPropertyAccessor<Object> accessor = entity.getPropertyAccessor(instance);
            for (Mapped mapped : fields.of(entity)) {
                IdField field = mapped.field();
                // Spring Data settles the root's id and the children before its BeforeSaveCallbacks, and the rest
                // after.
                boolean canWait =
                        !last || (withChildren && inRoot && !mapped.property().isIdProperty());
                if (isInserted
                        && field.isUnsetIn(instance)
                        && !(canWait && field.property().awaitsKey(accessor.getBean()))) {
                    FilledColumn column = columns.of(columnOf(mapped, row));
                    Object value = column.next(accessor.getBean());
                    inCopies.add(column);
                    set(accessor, mapped.property(), value, inCopies.size() - 1);
                    filled++;
                }
            }
            for (RelationalPersistentProperty property : entity) {
                boolean descends = property.isEmbedded() || (withChildren && property.isEntity());
                Object value = descends ? accessor.getProperty(property) : null;
                if (value != null) {
                    int before = filled;
                    int firstInside = inCopies.size();
                    Object result = property.isEmbedded()
                            ? fill(value, row.embed(property), isInserted, inRoot)
                            : fillChildren(value, property);
                    if (filled > before && result != value) {
                        set(accessor, property, result, firstInside);
                    }
                }
            }
            return accessor.getBean();
        }

        /** A rollback takes a gapless number out at the nearest holder that is changed in place. */
        private void set(
                PersistentPropertyAccessor<Object> accessor,
                RelationalPersistentProperty property,
                Object value,
                int firstInside) {
            Object holder = accessor.getBean();
            Object before = accessor.getProperty(property);
            accessor.setProperty(property, value);
            if (accessor.getBean() == holder) {
                List<FilledColumn> inside = inCopies.subList(firstInside, inCopies.size());
                inside.forEach(column -> column.unsetOnRollback(
                        holder,
                        saved -> entityOf(saved).getPropertyAccessor(saved).setProperty(property, before)));
                inside.clear();
            }
        }

        private Object fillChildren(Object value, RelationalPersistentProperty property) {
            // The declared type names the table, also for an instance of a subclass.
            Row row = new Row(mapping.getRequiredPersistentEntity(property.getActualType()), "");
            UnaryOperator<@Nullable Object> each = child -> child == null ? null : fill(child, row, true, false);
            if (value instanceof Collection<?> children) {
                // A copy even for mutable children, whose hash codes may have changed.
                Collection<@Nullable Object> copy = CollectionFactory.createApproximateCollection(children, 0);
                children.forEach(child -> copy.add(each.apply(child)));
                return copy;
            }
            if (value instanceof Map<?, ?> children) {
                Map<Object, @Nullable Object> copy = CollectionFactory.createApproximateMap(children, 0);
                children.forEach((key, child) -> copy.put(key, each.apply(child)));
                return copy;
            }
            return fill(value, row, true, false);
        }
    }
}
