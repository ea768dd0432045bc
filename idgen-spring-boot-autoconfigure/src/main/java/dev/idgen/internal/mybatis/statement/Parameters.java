package dev.idgen.internal.mybatis.statement;

import dev.idgen.internal.mybatis.sql.SqlEdits;
import java.util.function.Supplier;
import org.apache.ibatis.mapping.BoundSql;
import org.jspecify.annotations.Nullable;

/** The values for the {@code ?} of a rendered statement. */
interface Parameters {

    int size();

    @Nullable
    Object valueAt(int index);

    /** Returns the object that has the value as a property, if that is known. */
    @Nullable
    Object ownerAt(int index);

    /** Returns the statement with the edits. Their parameters have no values until {@link #bind}. */
    BoundSql edit(SqlEdits<Supplier<?>> edits);

    /** Gives the new parameters the values that their suppliers have now. */
    void bind();
}
