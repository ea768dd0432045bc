package dev.idgen.internal.datasource;

import dev.idgen.internal.column.ColumnStore;
import dev.idgen.internal.column.jdbc.JdbcTables;
import dev.idgen.internal.column.jdbc.SplitTables;
import dev.idgen.internal.dialect.TakenKeys;
import dev.idgen.internal.sql.Connector;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.AbstractDataSource;

/**
 * The tables in all the databases behind some data sources.
 *
 * @param sources empty if no {@code DataSource} leads to all the tables
 */
public record DataSourceStore(List<DataSource> sources, SplitTables splitTables) implements ColumnStore {

    @Override
    public Session open() {
        return open(DataSources::unwrap);
    }

    /** A pool of an unknown kind is borrowed from after all, since a rough copy of it might see another schema. */
    @Override
    public Session openWhileCallersWait() {
        return open(
                source -> DirectAccess.to(source).<DataSource>map(Unpooled::new).orElse(DataSources.unwrap(source)));
    }

    @Override
    public Optional<List<String>> takenKeyIn(Throwable failure) {
        return TakenKeys.in(failure);
    }

    private Session open(UnaryOperator<DataSource> access) {
        return new JdbcTables(
                sources.isEmpty()
                        ? Optional.empty()
                        : DataSources.targets(sources)
                                .map(targets -> targets.stream().map(access).toList()),
                splitTables);
    }

    private static final class Unpooled extends AbstractDataSource {

        private final Connector connector;

        Unpooled(Connector connector) {
            this.connector = connector;
        }

        @Override
        public Connection getConnection() throws SQLException {
            return connector.connect();
        }

        @Override
        public Connection getConnection(String username, String password) throws SQLException {
            throw new SQLFeatureNotSupportedException();
        }

        /** Lets a later check take over an attempt to connect that still hangs. */
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Unpooled same && connector.equals(same.connector);
        }

        @Override
        public int hashCode() {
            return connector.hashCode();
        }
    }
}
