package dev.idgen.internal.hibernate;

import java.util.Objects;
import org.hibernate.engine.spi.LoadQueryInfluencers;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.query.spi.QueryOptions;
import org.hibernate.query.spi.QueryParameterBindings;
import org.hibernate.query.sqm.internal.DomainParameterXref;
import org.hibernate.query.sqm.sql.SqmTranslator;
import org.hibernate.query.sqm.sql.SqmTranslatorFactory;
import org.hibernate.query.sqm.sql.StandardSqmTranslatorFactory;
import org.hibernate.query.sqm.tree.SqmDmlStatement;
import org.hibernate.query.sqm.tree.insert.SqmInsertStatement;
import org.hibernate.query.sqm.tree.select.SqmSelectStatement;
import org.hibernate.sql.ast.spi.SqlAstCreationContext;
import org.hibernate.sql.ast.tree.MutationStatement;
import org.hibernate.sql.ast.tree.select.SelectStatement;

/** Completes an INSERT into one table on its way to SQL. Hibernate instantiates it by name. */
public final class InsertTranslators implements SqmTranslatorFactory {

    private final SqmTranslatorFactory standard = new StandardSqmTranslatorFactory();

    @Override
    public SqmTranslator<SelectStatement> createSelectTranslator(
            SqmSelectStatement<?> statement,
            QueryOptions options,
            DomainParameterXref parameters,
            QueryParameterBindings bindings,
            LoadQueryInfluencers influencers,
            SqlAstCreationContext context,
            boolean deduplicate) {
        return original(context.getSessionFactory())
                .createSelectTranslator(statement, options, parameters, bindings, influencers, context, deduplicate);
    }

    @Override
    public SqmTranslator<? extends MutationStatement> createMutationTranslator(
            SqmDmlStatement<?> statement,
            QueryOptions options,
            DomainParameterXref parameters,
            QueryParameterBindings bindings,
            LoadQueryInfluencers influencers,
            SqlAstCreationContext context) {
        SessionFactoryImplementor factory = context.getSessionFactory();
        SqmDmlStatement<?> completed = statement instanceof SqmInsertStatement<?> insert
                ? new HqlInsert(insert, factory).completed()
                : statement;
        return original(factory)
                .createMutationTranslator(completed, options, parameters, bindings, influencers, context);
    }

    private SqmTranslatorFactory original(SessionFactoryImplementor factory) {
        return Objects.requireNonNullElse(factory.getJdbcServices().getDialect().getSqmTranslatorFactory(), standard);
    }
}
