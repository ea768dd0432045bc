package dev.idgen.internal.hibernate;

import static java.util.stream.Collectors.joining;

import dev.idgen.IdRefusedException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.hibernate.SharedSessionContract;
import org.hibernate.query.MutationQuery;
import org.hibernate.query.spi.DomainQueryExecutionContext;
import org.hibernate.query.sqm.internal.ConcreteSqmSelectQueryPlan;
import org.hibernate.query.sqm.internal.DomainParameterXref;
import org.hibernate.query.sqm.tree.cte.SqmCteStatement;
import org.hibernate.query.sqm.tree.insert.SqmConflictClause;
import org.hibernate.query.sqm.tree.insert.SqmInsertSelectStatement;
import org.hibernate.query.sqm.tree.select.SqmQueryPart;
import org.hibernate.query.sqm.tree.select.SqmSelectStatement;

/** Runs an insert-select as a select and inserts of values, since SQL alone cannot give each row one of idgen's ids. */
final class InsertSelect {

    /** Well below what any driver allows in one statement, and quick to parse. */
    private static final int MOST_PARAMETERS = 200;

    private final SqmInsertSelectStatement<?> statement;
    private final DomainParameterXref parameters;
    private final List<List<String>> targets;

    InsertSelect(SqmInsertSelectStatement<?> statement, DomainParameterXref parameters) {
        this.statement = statement;
        this.parameters = parameters;
        this.targets = HqlInsert.targetsOf(statement);
    }

    /** Returns the number of rows inserted. */
    int run(DomainQueryExecutionContext context) {
        String onConflict = onConflict();
        List<Object[]> rows = select(context);
        int rowsAtOnce = Math.max(1, MOST_PARAMETERS / targets.size());
        int inserted = 0;
        for (int from = 0; from < rows.size(); from += rowsAtOnce) {
            List<Object[]> some = rows.subList(from, Math.min(rows.size(), from + rowsAtOnce));
            SharedSessionContract session = context.getSession();
            MutationQuery insert = session.createMutationQuery(insertOf(some.size()) + onConflict);
            int position = 1;
            for (Object[] row : some) {
                for (Object value : row) {
                    insert.setParameter(position++, value);
                }
            }
            inserted += insert.executeUpdate();
        }
        return inserted;
    }

    @SuppressWarnings("unchecked")
    private List<Object[]> select(DomainQueryExecutionContext context) {
        Map<String, SqmCteStatement<?>> ctes = new LinkedHashMap<>();
        statement.getCteStatements().forEach(cte -> ctes.put(cte.getName(), cte));
        SqmSelectStatement<Object[]> select = new SqmSelectStatement<>(
                (SqmQueryPart<Object[]>) statement.getSelectQueryPart(),
                Object[].class,
                ctes,
                statement.getQuerySource(),
                statement.nodeBuilder());
        return new ConcreteSqmSelectQueryPlan<>(
                        select, "insert-select", parameters, Object[].class, null, context.getQueryOptions())
                .performList(context);
    }

    private String insertOf(int rows) {
        int width = targets.size();
        return "insert into " + statement.getTarget().getEntityName()
                + targets.stream().map(path -> String.join(".", path)).collect(joining(", ", " (", ") values "))
                + IntStream.range(0, rows)
                        .mapToObj(row -> IntStream.rangeClosed(row * width + 1, row * width + width)
                                .mapToObj(position -> "?" + position)
                                .collect(joining(", ", "(", ")")))
                        .collect(joining(", "));
    }

    private String onConflict() {
        SqmConflictClause<?> conflict = statement.getConflictClause();
        if (conflict == null) {
            return "";
        }
        if (conflict.getConflictAction() != null
                || conflict.getConstraintName() != null
                || !conflict.getConstraintPaths().isEmpty()) {
            throw new IdRefusedException(
                    "idgen cannot give ids to an insert-select into "
                            + statement.getTarget().getEntityName() + " with this conflict clause.",
                    "Write a plain 'on conflict do nothing', or select the rows and insert them as values.");
        }
        return " on conflict do nothing";
    }
}
