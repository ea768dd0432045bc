package dev.idgen.sql;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Runs statements on one connection. {@code JdbcTemplate} would tie the connection to the calling thread's transaction.
 *
 * @param timeoutSeconds 0 for none
 */
public record Sql(Connection connection, int timeoutSeconds) {

    public interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    private static final Set<String> MISSING_TABLE = Set.of("42P01", "42S02", "42S03", "42S04");

    /** ShardingSphere reports a missing table with an unchecked exception. */
    public static boolean isMissingTable(Exception failure) {
        return failure instanceof SQLException e
                ? MISSING_TABLE.contains(String.valueOf(e.getSQLState()))
                : failure.getClass().getSimpleName().equals("TableNotFoundException");
    }

    /** Returns the URL without the credentials that can stand in its parameters or before the host. */
    public String location() throws SQLException {
        return String.valueOf(connection.getMetaData().getURL())
                .replaceFirst("[?;].*", "")
                .replaceFirst("//.*@|\\(.*", "//");
    }

    public boolean isOnReplica() throws SQLException {
        return switch (Product.of(connection)) {
            case POSTGRESQL -> text("SELECT pg_is_in_recovery()").equals("t");
            case MYSQL, MARIADB -> text("SELECT @@read_only").matches("1|ON");
            case H2, OTHER -> false;
        };
    }

    public <T> List<T> list(String query, Row<T> reader, Object... arguments) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(query)) {
            return read(bind(statement, arguments).executeQuery(), reader);
        }
    }

    public Optional<Long> number(String query, Object... arguments) throws SQLException {
        return list(query, row -> row.getLong(1), arguments).stream().findFirst();
    }

    public String text(String query, Object... arguments) throws SQLException {
        return String.join(",", list(query, row -> String.valueOf(row.getString(1)), arguments));
    }

    public int update(String update, Object... arguments) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(update)) {
            return bind(statement, arguments).executeUpdate();
        }
    }

    /** Runs an update that reports a number as its generated key, and returns that if a row changed. */
    public Optional<Long> updateForKey(String update, Object... arguments) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(update, Statement.RETURN_GENERATED_KEYS)) {
            return bind(statement, arguments).executeUpdate() == 0
                    ? Optional.empty()
                    : read(statement.getGeneratedKeys(), row -> row.getLong(1)).stream()
                            .findFirst();
        }
    }

    private PreparedStatement bind(PreparedStatement statement, Object... arguments) throws SQLException {
        if (timeoutSeconds > 0) {
            statement.setQueryTimeout(timeoutSeconds);
        }
        for (int i = 0; i < arguments.length; i++) {
            statement.setObject(i + 1, arguments[i]);
        }
        return statement;
    }

    private static <T> List<T> read(ResultSet rows, Row<T> reader) throws SQLException {
        try (rows) {
            List<T> result = new ArrayList<>();
            while (rows.next()) {
                result.add(reader.read(rows));
            }
            return result;
        }
    }
}
