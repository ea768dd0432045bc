package dev.idgen.internal.column.jdbc;

import dev.idgen.internal.dialect.Dialect;
import dev.idgen.internal.sql.Fragment;
import dev.idgen.internal.sql.Sql;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Runs a query and finds the largest id among its rows, without holding them. */
record IdScan(Sql sql, Dialect dialect, Fragment query, Sql.Row<Long> idIn) {

    private static final int FIRST_ROWS = 1000;

    private record Found(long largest, long rows) {}

    /** For a query that has the largest id first, though any amount of other text may sort before it. */
    long largestOfSorted() throws SQLException {
        try (PreparedStatement first =
                sql.prepare(query.text(), query.arguments().toArray())) {
            first.setMaxRows(FIRST_ROWS);
            Found found = read(first);
            return found.largest() > 0 || found.rows() < FIRST_ROWS ? found.largest() : largestOfAll();
        }
    }

    /** It leaves a transaction of the caller's as it is. */
    long largestOfAll() throws SQLException {
        Connection connection = sql.connection();
        // Some drivers stream only inside a transaction.
        boolean begins = connection.getAutoCommit();
        if (begins) {
            connection.setAutoCommit(false);
        }
        try (PreparedStatement all = sql.prepare(query.text(), query.arguments().toArray())) {
            all.setFetchSize(dialect.streamingFetchSize(sql));
            return read(all).largest();
        } finally {
            if (begins) {
                connection.rollback();
                connection.setAutoCommit(true);
            }
        }
    }

    private Found read(PreparedStatement statement) throws SQLException {
        long largest = 0;
        long count = 0;
        try (ResultSet rows = statement.executeQuery()) {
            for (; rows.next(); count++) {
                largest = Math.max(largest, idIn.read(rows));
            }
        }
        return new Found(largest, count);
    }
}
