package dev.idgen.table;

import dev.idgen.IdFormat;
import dev.idgen.IdRefusedException;
import dev.idgen.sql.DataSources;
import dev.idgen.sql.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.support.JdbcUtils;

/** The application's tables in every database that it can reach, open for one round of start-up checks. */
final class Tables implements AutoCloseable {

    private interface Reading {
        long from(ColumnReader reader) throws SQLException;
    }

    private final Optional<List<DataSource>> targets;
    private final TableSettings settings;
    private final List<Connection> connections = new ArrayList<>();

    /** @param source null if no {@code DataSource} leads to all the tables */
    Tables(@Nullable DataSource source, TableSettings settings) {
        this.targets = Optional.ofNullable(source).flatMap(DataSources::targets);
        this.settings = settings;
    }

    /** Returns the largest id that the property and all its columns hold. */
    long capacity(IdColumn column, IdFormat format) {
        long property = column.type() == ValueType.INTEGER ? Integer.MAX_VALUE : Long.MAX_VALUE;
        return read(column, format, ColumnReader::capacity).stream().reduce(property, Math::min);
    }

    /** Returns the largest id in the column's rows and, if asked, in the counters that fed it before. */
    long floor(IdColumn column, IdFormat format, boolean withCounters) {
        if (targets.isEmpty()) {
            return settings.largestId()
                    .orElseThrow(() -> new IdRefusedException(
                            "idgen cannot list the databases behind " + column.property()
                                    + ", so it cannot find the largest existing id.",
                            "Set idgen.tables.largest-id to a number that no existing id passes, or to 0 if there"
                                    + " are no rows."));
        }
        Reading reading =
                withCounters ? reader -> Math.max(reader.largestId(), counters(reader)) : ColumnReader::largestId;
        return read(column, format, reading).stream().reduce(0L, Math::max);
    }

    private static long counters(ColumnReader reader) throws SQLException {
        long identity = reader.identityCounter();
        OldCounter old = reader.column().oldCounter();
        try {
            return old == null ? identity : Math.max(identity, old.largestId(reader.sql()));
        } catch (SQLException e) {
            if (Sql.isMissingTable(e)) {
                return identity;
            }
            throw e;
        }
    }

    private List<Long> read(IdColumn column, IdFormat format, Reading reading) {
        List<Long> results = new ArrayList<>();
        try {
            for (Connection connection : connections()) {
                for (String table : column.tables()) {
                    try {
                        results.add(reading.from(new ColumnReader(new Sql(connection, 0), table, column, format)));
                    } catch (SQLException e) {
                        // A table that is not there has no rows to collide with.
                        if (!Sql.isMissingTable(e)) {
                            throw e;
                        }
                    }
                }
            }
        } catch (SQLException e) {
            throw new IdRefusedException(
                    "The existing ids of " + column.property() + " cannot be read: " + e.getMessage(),
                    "Check that the database is up, and that the application may select from " + column.tables()
                            + " and its sequence.",
                    e);
        }
        return results;
    }

    private List<Connection> connections() throws SQLException {
        List<DataSource> sources = targets.orElse(List.of());
        while (connections.size() < sources.size()) {
            Connection connection =
                    DataSources.unwrap(sources.get(connections.size())).getConnection();
            connections.add(connection);
            // On PostgreSQL, one missing table would otherwise fail every later query.
            connection.setAutoCommit(true);
        }
        return connections;
    }

    @Override
    public void close() {
        connections.forEach(JdbcUtils::closeConnection);
    }
}
