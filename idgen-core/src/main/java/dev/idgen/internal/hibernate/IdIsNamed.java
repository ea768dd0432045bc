package dev.idgen.internal.hibernate;

import java.util.List;
import org.hibernate.query.sqm.SemanticQueryWalker;
import org.hibernate.query.sqm.SqmPathSource;
import org.hibernate.query.sqm.tree.domain.SqmBasicValuedSimplePath;
import org.hibernate.query.sqm.tree.domain.SqmPath;
import org.hibernate.sql.ast.tree.update.Assignable;

/**
 * A target of an INSERT that has no column, and only tells Hibernate that the statement names the id. Hibernate does not
 * recognize an embedded id among the targets, and then fails as it tries to add it.
 */
@SuppressWarnings("serial")
final class IdIsNamed<T> extends SqmBasicValuedSimplePath<T> {

    @SuppressWarnings("unchecked")
    IdIsNamed(SqmPath<?> root, SqmPath<T> id, String name) {
        super(
                root.getNavigablePath().append(name),
                (SqmPathSource<T>) id.getReferencedPathSource(),
                root,
                id.nodeBuilder());
    }

    @Override
    @SuppressWarnings("unchecked")
    public <X> X accept(SemanticQueryWalker<X> walker) {
        Assignable noColumns = List::of;
        return (X) noColumns;
    }
}
