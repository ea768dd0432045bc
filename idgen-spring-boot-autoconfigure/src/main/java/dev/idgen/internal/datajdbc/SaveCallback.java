package dev.idgen.internal.datajdbc;

import dev.idgen.IdRefusedException;
import dev.idgen.internal.column.Columns;
import dev.idgen.internal.column.jdbc.SplitTables;
import dev.idgen.internal.input.Problems;
import dev.idgen.internal.stack.IdField;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.core.Ordered;
import org.springframework.data.relational.core.conversion.DbAction;
import org.springframework.data.relational.core.conversion.MutableAggregateChange;
import org.springframework.data.relational.core.mapping.event.BeforeConvertCallback;
import org.springframework.data.relational.core.mapping.event.BeforeSaveCallback;
import org.springframework.util.function.SingletonSupplier;

/**
 * Fills an aggregate after Spring Data has chosen between INSERT and UPDATE, so a new id does not make it look old. One
 * runs before the application's callbacks, so that they can read the values. A second runs after them, for the values
 * whose shard key they set.
 */
public final class SaveCallback implements BeforeConvertCallback<Object>, BeforeSaveCallback<Object>, Ordered {

    private final Supplier<List<Aggregates>> mappings;
    private final boolean last;

    public SaveCallback(BeanFactory beans, Columns columns, SplitTables splitTables) {
        this(SingletonSupplier.of(() -> MappingContexts.find(beans, columns, splitTables)), false);
    }

    private SaveCallback(Supplier<List<Aggregates>> mappings, boolean last) {
        this.mappings = mappings;
        this.last = last;
    }

    /** Returns the second callback. */
    public SaveCallback last() {
        return new SaveCallback(mappings, true);
    }

    /** Checks the tables of all entities that are mapped so far. */
    public void checkTables() {
        Problems.forEach(mappings.get(), Aggregates::start);
    }

    @Override
    public Object onBeforeConvert(Object root) {
        return apply(root, mapping -> mapping.fill(root, last));
    }

    /** Only now does it show that a root with a preset id is inserted, and so needs its other values. */
    @Override
    public Object onBeforeSave(Object root, MutableAggregateChange<Object> change) {
        return insertsRoot(change) ? apply(root, mapping -> mapping.fillRow(root, last)) : root;
    }

    static boolean insertsRoot(MutableAggregateChange<Object> change) {
        List<Object> actions = new ArrayList<>();
        change.forEachAction(actions::add);
        return actions.stream().anyMatch(DbAction.InsertRoot.class::isInstance);
    }

    private Object apply(Object root, Function<Aggregates, Object> filling) {
        for (Aggregates mapping : mappings.get()) {
            // Unlike save, insert calls back before it has mapped a class that was not scanned.
            if (mapping.maps(root.getClass()) || mappings.get().size() == 1) {
                return filling.apply(mapping);
            }
        }
        if (!IdField.annotatedIn(root.getClass()).isEmpty()) {
            throw new IdRefusedException(
                    root.getClass().getSimpleName() + " has @DistributedId, but idgen cannot find its table.",
                    "Declare its JdbcMappingContext, Dialect and NamedParameterJdbcOperations as beans.");
        }
        return root;
    }

    /**
     * The first comes after auditing, which takes an entity with an id for an old one. The second ties with callbacks that
     * have no order, and follows them as an auto-configured bean.
     */
    @Override
    public int getOrder() {
        return last ? LOWEST_PRECEDENCE : 1_000;
    }
}
