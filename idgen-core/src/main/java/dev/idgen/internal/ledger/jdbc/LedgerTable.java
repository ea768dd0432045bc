package dev.idgen.internal.ledger.jdbc;

import dev.idgen.IdRefusedException;
import dev.idgen.internal.dialect.Dialects;
import dev.idgen.internal.dialect.LedgerDialect;
import dev.idgen.internal.ledger.IncarnationChanged;
import dev.idgen.internal.sql.Fragment;
import dev.idgen.internal.sql.SchemaFile;
import dev.idgen.internal.sql.Sql;
import dev.idgen.ledger.LedgerEntry;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The ledger's statements, on one connection. Each write is one auto-committed statement.
 *
 * @param check what each write tests. If it does not hold, the write throws {@link IncarnationChanged}.
 * @param readsOnPrimary whether plain reads would go to a replica
 */
record LedgerTable(Sql sql, LedgerDialect dialect, String name, Fragment check, boolean readsOnPrimary) {

    /** In Oracle's modes an empty text is null, which the column does not take. A space then stands for it. */
    private static final String NOTE = "COALESCE(?, ' ')";

    static final String IF_IT_ONLY_READS = "An instance that only reads needs idgen.read-only: true.";

    LedgerTable checking(Fragment condition) {
        return new LedgerTable(sql, dialect, name, condition, readsOnPrimary);
    }

    LedgerEntry read(String key) throws SQLException {
        return select(Fragment.of("name = ?", key)).stream().findFirst().orElse(LedgerEntry.absent(key));
    }

    LedgerEntry readOnPrimary(String key) throws SQLException {
        return new LedgerTable(sql, dialect, name, check, true).read(key);
    }

    List<LedgerEntry> list(String prefix) throws SQLException {
        String pattern = prefix.replaceAll("[!%_]", "!$0") + "%";
        return select(dialect.boundsOf(prefix).and(" AND name LIKE ? ESCAPE '!'", pattern));
    }

    private List<LedgerEntry> select(Fragment condition) throws SQLException {
        Fragment query = Fragment.of("SELECT name, mark, version, margin, note FROM " + name + " WHERE ")
                .and(condition);
        return readsOnPrimary
                ? dialect.listOnPrimary(sql, name, query, LedgerTable::entry)
                : sql.list(query.text(), LedgerTable::entry, query.arguments().toArray());
    }

    static LedgerEntry entry(ResultSet row) throws SQLException {
        String note = row.getString(5);
        return new LedgerEntry(
                row.getString(1), row.getLong(2), row.getLong(3), row.getLong(4), note.equals(" ") ? "" : note);
    }

    boolean write(LedgerEntry row) throws SQLException {
        return write(row, null);
    }

    /** @param replaced the row as it was read. After a loss, another row can have the same version. */
    boolean write(LedgerEntry row, @Nullable LedgerEntry replaced) throws SQLException {
        if (row.version() == 1) {
            return insert(row);
        }
        Fragment unchanged = replaced == null
                ? Fragment.TRUE
                : Fragment.of("mark = ? AND note = " + NOTE, replaced.mark(), replaced.note());
        UnaryOperator<Fragment> update = version -> Fragment.of(
                        "UPDATE " + name + " SET mark = ?, margin = ?, note = " + NOTE + ", version = ",
                        row.mark(),
                        row.margin(),
                        row.note())
                .and(version)
                .and(" WHERE name = ? AND version = ? AND ", row.key(), row.version() - 1)
                .and(unchanged);
        return store(update, "version", Fragment.of("version + 1")).isPresent();
    }

    private boolean insert(LedgerEntry row) throws SQLException {
        UnaryOperator<Fragment> insert = version -> Fragment.of(
                        "INSERT INTO " + name + " (name, mark, margin, note, version) VALUES (?, ?, ?, " + NOTE + ", ",
                        row.key(),
                        row.mark(),
                        row.margin(),
                        row.note())
                .and(version)
                .and(")");
        try {
            return store(insert, "version", Fragment.of("1")).isPresent();
        } catch (SQLException e) {
            if (Dialects.isDuplicate(e)) {
                return false;
            }
            throw e;
        }
    }

    Optional<Long> advance(String key, long floor, long count) throws SQLException {
        return setMark(Fragment.of("GREATEST(mark, ?) + ?", floor, count), Fragment.of("name = ?", key));
    }

    /** Moves the mark over a range, unless it has already passed the range's start. */
    boolean claim(String key, long above, long upTo) throws SQLException {
        return setMark(Fragment.of("GREATEST(mark, ?)", upTo), Fragment.of("name = ? AND mark <= ?", key, above))
                .isPresent();
    }

    private Optional<Long> setMark(Fragment value, Fragment where) throws SQLException {
        return store(
                mark -> Fragment.of("UPDATE " + name + " SET version = version + 1, mark = ")
                        .and(mark)
                        .and(" WHERE ")
                        .and(where),
                "mark",
                value);
    }

    /** See {@link LedgerDialect#writeAndTest}. */
    Optional<Long> store(UnaryOperator<Fragment> statement, String column, Fragment value) throws SQLException {
        Optional<Long> stored = dialect.writeAndTest(sql, statement, column, value, check);
        dialect.afterWrite(sql);
        if (stored.equals(Optional.of(LedgerDialect.CONDITION_FAILED))) {
            throw new IncarnationChanged();
        }
        return stored;
    }

    long currentTimeMillis() throws SQLException {
        return sql.number(dialect.timeQuery()).orElseThrow();
    }

    boolean exists() throws SQLException {
        try {
            readOnPrimary("");
            return true;
        } catch (SQLException e) {
            if (Dialects.isMissingTable(e)) {
                return false;
            }
            if (FormerLedger.entries(sql, name, FormerLedger.CLOSED_MARK).isPresent()) {
                throw new IdRefusedException(
                        "The ledger table " + name + " is closed: its marks were moved to another ledger.",
                        "Give this instance the idgen.ledger.* settings of the new ledger.");
            }
            throw e;
        }
    }

    void create() throws SQLException {
        try {
            sql.update(new SchemaFile(dialect.schemaFile()).statement().replace(JdbcLedger.DEFAULT_TABLE, name));
        } catch (SQLException e) {
            // Another instance may have been faster.
            if (!exists()) {
                throw missing("cannot be created: " + e.getMessage());
            }
        }
    }

    IdRefusedException missing(String why) {
        return new IdRefusedException(
                "The ledger table " + name + " is missing and " + why + ".",
                "If it was there before, restore it. Otherwise create it from " + new SchemaFile(dialect.schemaFile())
                        + ", or let idgen do so: idgen.ledger.jdbc.initialize-schema: always, as a user with that right. "
                        + IF_IT_ONLY_READS);
    }
}
