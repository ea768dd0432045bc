package dev.idgen.internal.datajdbc;

import dev.idgen.IdRefusedException;
import dev.idgen.internal.stack.IdField;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.data.annotation.Id;
import org.springframework.data.jdbc.core.JdbcAggregateOperations;
import org.springframework.data.relational.core.conversion.MutableAggregateChange;
import org.springframework.data.relational.core.mapping.event.BeforeSaveCallback;

/**
 * Refuses to save a new root whose id is a boxed 0 or an empty string. Spring Data has chosen an UPDATE before any
 * callback runs, and says nothing when that finds no row.
 */
public final class ZeroIdCheck implements BeforeSaveCallback<Object> {

    private final ObjectProvider<JdbcAggregateOperations> aggregates;

    public ZeroIdCheck(ObjectProvider<JdbcAggregateOperations> aggregates) {
        this.aggregates = aggregates;
    }

    @Override
    public Object onBeforeSave(Object root, MutableAggregateChange<Object> change) {
        for (IdField field : IdField.annotatedIn(root.getClass())) {
            Object id = field.valueIn(root);
            if (id != null
                    && field.isUnsetIn(root)
                    && field.field().isAnnotationPresent(Id.class)
                    && !SaveCallback.insertsRoot(change)
                    && hasNoRow(id, root.getClass())) {
                throw new IdRefusedException(
                        field.property() + " is '" + id
                                + "', which Spring Data JDBC takes for the id of an existing row.",
                        "Leave it null, or make it a primitive. In Kotlin, write val id: Long = 0 or val id: Long? = null.");
            }
        }
        return root;
    }

    private boolean hasNoRow(Object id, Class<?> type) {
        JdbcAggregateOperations only = aggregates.getIfUnique();
        return only != null && !only.existsById(id, type);
    }
}
