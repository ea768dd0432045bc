package dev.idgen.ledger.jdbc;

import dev.idgen.IdRefusedException;
import dev.idgen.sql.Product;
import dev.idgen.sql.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.function.Consumer;

/** What the ledger does differently on each database. */
enum Dialect {
    POSTGRESQL(
            "schema-postgresql.sql",
            "SELECT CAST(FLOOR(EXTRACT(EPOCH FROM clock_timestamp()) * 1000) AS BIGINT)",
            // Of all that names the timeline, only the current WAL file's name changes at once on a promotion.
            "SELECT system_identifier || '/' || LEFT(pg_walfile_name(pg_current_wal_lsn()), 8)"
                    + " FROM pg_control_system()") {
        @Override
        Optional<Long> update(Sql sql, String head, String column, String value, String tail, Object... arguments)
                throws SQLException {
            return sql.number(head + column + " = " + value + tail + " RETURNING " + column, arguments);
        }

        @Override
        void makeCommitsDurable(Sql sql, Consumer<String> warn) throws SQLException {
            sql.text("SELECT set_config('synchronous_commit', 'on', false)"
                    + " WHERE current_setting('synchronous_commit') = 'off'");
        }
    },
    MYSQL("schema-mysql.sql", Dialect.MYSQL_TIME, "SELECT @@server_uuid"),
    MARIADB("schema-mysql.sql", Dialect.MYSQL_TIME, "SELECT @@server_id"),
    H2(
            "schema-h2.sql",
            "SELECT CAST(FLOOR(EXTRACT(EPOCH FROM CURRENT_TIMESTAMP(3)) * 1000) AS BIGINT)",
            "SELECT 'h2'") {
        @Override
        Optional<Long> update(Sql sql, String head, String column, String value, String tail, Object... arguments)
                throws SQLException {
            return sql.number(
                    "SELECT " + column + " FROM FINAL TABLE (" + head + column + " = " + value + tail + ")", arguments);
        }

        @Override
        void makeCommitsDurable(Sql sql, Consumer<String> warn) {}

        /** H2 writes commits to its file with a delay. */
        @Override
        void afterWrite(Sql sql) throws SQLException {
            if (!sql.connection().getMetaData().getURL().contains("mem:")) {
                sql.update("CHECKPOINT SYNC");
            }
        }
    };

    /** UNIX_TIMESTAMP(NOW(3)) would be ambiguous in the hour when summer time ends. */
    private static final String MYSQL_TIME =
            "SELECT TIMESTAMPDIFF(MICROSECOND, '1970-01-01 00:00:00', UTC_TIMESTAMP(3)) DIV 1000";

    final String schemaFile;
    final String timeQuery;

    /** Its result differs between a primary and a replica that was promoted in its place. */
    final String identityQuery;

    Dialect(String schemaFile, String timeQuery, String identityQuery) {
        this.schemaFile = schemaFile;
        this.timeQuery = timeQuery;
        this.identityQuery = identityQuery;
    }

    static Dialect of(Connection connection) throws SQLException {
        Product product = Product.of(connection);
        if (product == Product.OTHER) {
            throw new IdRefusedException(
                    "The JDBC ledger does not run on "
                            + connection.getMetaData().getDatabaseProductName() + ".",
                    "Point idgen.ledger.jdbc.url at PostgreSQL, MySQL, MariaDB or H2, or define a Ledger bean.");
        }
        return valueOf(product.name());
    }

    /** Runs the update {@code head column = value tail}, and returns the new value in the same trip. */
    Optional<Long> update(Sql sql, String head, String column, String value, String tail, Object... arguments)
            throws SQLException {
        return sql.updateForKey(head + column + " = LAST_INSERT_ID(" + value + ")" + tail, arguments);
    }

    void makeCommitsDurable(Sql sql, Consumer<String> warn) throws SQLException {
        if (!sql.text("SELECT @@innodb_flush_log_at_trx_commit").equals("1")) {
            warn.accept("innodb_flush_log_at_trx_commit is not 1, so a crash of the database's host can lose"
                    + " grants. Raise all marks after one.");
        }
    }

    void afterWrite(Sql sql) throws SQLException {}
}
