package dev.idgen.ledger.jdbc;

import com.zaxxer.hikari.HikariConfig;
import dev.idgen.ledger.Ledger;
import dev.idgen.ledger.LedgerEntry;
import dev.idgen.sql.Sql;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The ledger in a table of PostgreSQL, MySQL, MariaDB or H2. It connects on first use, through a pool of its own. */
public final class JdbcLedger implements Ledger {

    /**
     * @param table a plain or schema-qualified identifier, which goes into SQL as it is
     * @param skipOnFailover whether to skip all marks ahead when the server's identity changes
     */
    public record Settings(
            String table,
            boolean createTable,
            boolean skipOnFailover,
            Optional<SharedTable> sharedWith,
            Duration timeout) {}

    private interface Work<T> {
        T run(LedgerTable table) throws SQLException;
    }

    private final Settings settings;
    private final LedgerPool pool;
    private final Set<String> warnings = ConcurrentHashMap.newKeySet();

    private volatile Dialect dialect = Dialect.H2;
    private volatile String location = "a database that has not been reached";

    /** @param connectionSettings says how to connect; it is read for each new pool, and never changed */
    public JdbcLedger(HikariConfig connectionSettings, Settings settings) {
        this.settings = settings;
        this.pool = new LedgerPool(connectionSettings, settings.timeout(), this::prepare);
    }

    private boolean prepare(Sql sql) throws SQLException {
        dialect = Dialect.of(sql.connection());
        location = sql.location();
        dialect.makeCommitsDurable(sql, this::warnOnce);
        LedgerTable table = new LedgerTable(sql, dialect, settings.table());
        if (!table.exists()) {
            if (!settings.createTable()) {
                throw table.missing("idgen.ledger.jdbc.initialize-schema is never");
            }
            table.create();
        }
        FailoverCheck.run(table, settings.skipOnFailover(), this::warnOnce);
        SharedTable.track(table, settings.sharedWith());
        return true;
    }

    /** Connections are replaced after every failure, and each new one finds the same. */
    private void warnOnce(String warning) {
        if (warnings.add(warning)) {
            System.getLogger(JdbcLedger.class.getName()).log(Level.WARNING, warning);
        }
    }

    @Override
    public LedgerEntry read(String key) {
        return run(table -> table.read(key));
    }

    @Override
    public List<LedgerEntry> list(String prefix) {
        return run(table -> table.list(prefix));
    }

    @Override
    public boolean write(LedgerEntry entry) {
        return run(table -> table.write(entry));
    }

    @Override
    public OptionalLong advance(String key, long floor, long count) {
        Optional<SharedTable> shared = settings.sharedWith();
        return run(table -> shared.isPresent()
                        ? shared.get().advance(table, key, floor, count)
                        : table.advance(key, floor, count))
                .map(OptionalLong::of)
                .orElse(OptionalLong.empty());
    }

    @Override
    public long currentTimeMillis() {
        return run(LedgerTable::currentTimeMillis);
    }

    @Override
    public void disconnect() {
        pool.disconnect();
    }

    private <T> T run(Work<T> work) {
        try {
            return pool.run(sql -> work.run(new LedgerTable(sql, dialect, settings.table())));
        } catch (SQLException e) {
            throw new IllegalStateException("Table " + settings.table() + ": " + e.getMessage(), e);
        }
    }

    @Override
    public String toString() {
        return "table " + settings.table() + " in " + location;
    }
}
