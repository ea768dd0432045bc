package dev.idgen.table;

import dev.idgen.IdFormat;
import dev.idgen.IdRefusedException;
import dev.idgen.sql.DataSources;
import dev.idgen.sql.Sql;
import dev.idgen.table.TableSettings.Part;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.support.JdbcUtils;

/** The application's tables in every database that it can reach, open for one round of start-up checks. */
final class Tables implements AutoCloseable {

    private final Optional<List<DataSource>> targets;
    private final TableSettings settings;
    private final IdentityHashMap<DataSource, Connection> connections = new IdentityHashMap<>();

    /** @param source null if no {@code DataSource} leads to all the tables */
    Tables(@Nullable DataSource source, TableSettings settings) {
        this.targets = Optional.ofNullable(source).flatMap(DataSources::targets);
        this.settings = settings;
    }

    /** Finds every table that holds the column. Returns nothing if it could look everywhere, and there is none. */
    Optional<StoredColumn> find(IdColumn column, IdFormat generatorFormat) {
        IdFormat format = column.type() == ValueType.STRING ? generatorFormat : IdFormat.PLAIN;
        List<DataSource> own = targets.orElse(List.of());
        List<ColumnReader> mapped = new ArrayList<>();
        List<ColumnReader> parts = new ArrayList<>();
        try {
            for (String table : column.tables()) {
                mapped.addAll(readers(own, table, column, format));
            }
            for (Part part : settings.partsOf(column)) {
                List<DataSource> sources =
                        part.source() == null ? own : List.of(part.source().get());
                List<ColumnReader> found = readers(sources, part.table(), column, format);
                if (found.isEmpty()) {
                    throw new IdRefusedException(
                            "The table " + part.name() + " does not exist.", "Correct idgen.tables.parts.");
                }
                parts.addAll(found);
            }
        } catch (SQLException e) {
            throw StoredColumn.unreadable(column, e);
        }
        boolean found = !mapped.isEmpty() || !parts.isEmpty();
        if (!found && targets.isPresent()) {
            return Optional.empty();
        }
        Optional<Long> unread = settings.largestId().or(() -> found ? Optional.of(0L) : Optional.empty());
        return Optional.of(new StoredColumn(column, mapped, parts, unread));
    }

    private List<ColumnReader> readers(List<DataSource> sources, String table, IdColumn column, IdFormat format)
            throws SQLException {
        List<ColumnReader> readers = new ArrayList<>();
        for (DataSource source : sources) {
            ColumnReader.open(new Sql(connection(source), 0), table, column, format)
                    .ifPresent(readers::add);
        }
        return readers;
    }

    private Connection connection(DataSource source) throws SQLException {
        Connection connection = connections.get(source);
        if (connection == null) {
            connection = DataSources.unwrap(source).getConnection();
            connections.put(source, connection);
            // On PostgreSQL, one missing table would otherwise fail every later query.
            connection.setAutoCommit(true);
        }
        return connection;
    }

    @Override
    public void close() {
        connections.values().forEach(JdbcUtils::closeConnection);
    }
}
