package dev.idgen.internal.dialect;

import dev.idgen.internal.sql.Sql;
import dev.idgen.internal.sql.SqlNames;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A PostgreSQL sequence, and what the user may do with it.
 *
 * @param name as SQL has to write it
 * @param largest the value at which it ends
 * @param capacity the largest id that all columns hold which have it in their defaults
 */
record PostgresqlSequence(
        String name,
        long largest,
        boolean maySelect,
        boolean mayUse,
        boolean mayUpdate,
        boolean owns,
        String user,
        long capacity) {

    static Optional<DatabaseCounter> find(Sql sql, String name) throws SQLException {
        String query = "SELECT CAST(CAST(c.oid AS regclass) AS text), seqmax, has_sequence_privilege(c.oid, 'SELECT'),"
                + " has_sequence_privilege(c.oid, 'USAGE'), has_sequence_privilege(c.oid, 'UPDATE'),"
                + " pg_has_role(relowner, 'USAGE'), quote_ident(current_user),"
                + " (SELECT COALESCE(MIN(CASE attlen WHEN 2 THEN 32767 WHEN 4 THEN 2147483647 END), " + Long.MAX_VALUE
                + ")"
                + " FROM pg_depend JOIN pg_attrdef d ON classid = CAST('pg_attrdef' AS regclass) AND objid = d.oid"
                + " JOIN pg_attribute ON attrelid = adrelid AND attnum = adnum WHERE refobjid = c.oid)"
                + " FROM pg_class c JOIN pg_sequence ON seqrelid = c.oid WHERE c.oid = to_regclass(?)";
        List<PostgresqlSequence> found = sql.list(
                query,
                row -> new PostgresqlSequence(
                        row.getString(1),
                        row.getLong(2),
                        row.getBoolean(3),
                        row.getBoolean(4),
                        row.getBoolean(5),
                        row.getBoolean(6),
                        row.getString(7),
                        row.getLong(8)),
                name);
        return found.isEmpty() ? Optional.empty() : Optional.of(found.get(0).read(sql));
    }

    private DatabaseCounter read(Sql sql) throws SQLException {
        return new DatabaseCounter(
                name, lastValue(sql), this::raise, to -> mayUpdate && isReadable() && (to < largest || owns), capacity);
    }

    private boolean isReadable() {
        return maySelect || mayUse;
    }

    /** Until a sequence is used after a restart, only its own row or its next value says where it stands. */
    private OptionalLong lastValue(Sql sql) throws SQLException {
        if (!isReadable()) {
            return OptionalLong.empty();
        }
        String literal = SqlNames.literal(name);
        String query = maySelect
                ? "SELECT CASE WHEN is_called THEN last_value ELSE last_value - 1 END FROM " + name
                : "SELECT COALESCE(pg_sequence_last_value(" + literal
                        + "), CASE WHEN pg_is_in_recovery() THEN 0 ELSE nextval(" + literal + ") END)";
        return OptionalLong.of(sql.number(query).orElseThrow());
    }

    /** Several instances may run this at once, and none may set the sequence back. */
    private String raise(long value) {
        String literal = SqlNames.literal(name);
        // A serial column that was widened keeps its narrow sequence.
        return (value < largest ? "" : "ALTER SEQUENCE " + name + " AS bigint NO MAXVALUE; ")
                + (isReadable() ? "" : "GRANT SELECT ON SEQUENCE " + name + " TO " + user + "; ")
                + "DO $$ BEGIN PERFORM pg_advisory_xact_lock(hashtext('idgen')); IF nextval(" + literal + ") < " + value
                + " THEN PERFORM setval(" + literal + ", " + value + "); END IF; END $$";
    }
}
