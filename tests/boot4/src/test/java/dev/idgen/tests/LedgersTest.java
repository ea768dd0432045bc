package dev.idgen.tests;

import com.zaxxer.hikari.HikariConfig;
import dev.idgen.contract.LedgerContract;
import dev.idgen.ledger.Ledger;
import dev.idgen.ledger.file.FileLedger;
import dev.idgen.ledger.jdbc.JdbcLedger;
import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.io.TempDir;

class LedgersTest {

    private static Ledger jdbc(Engine engine) {
        Database database = engine.newDatabase();
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl(database.url());
        config.setUsername(database.username());
        config.setPassword(database.password());
        return new JdbcLedger(config, new JdbcLedger.Settings("idgen_ledger", true, true, Duration.ofSeconds(10)));
    }

    @Nested
    class Postgresql extends LedgerContract {
        @Override
        protected Ledger newLedger() {
            return jdbc(Engine.POSTGRESQL);
        }
    }

    @Nested
    class Mysql extends LedgerContract {
        @Override
        protected Ledger newLedger() {
            return jdbc(Engine.MYSQL);
        }
    }

    @Nested
    class Mariadb extends LedgerContract {
        @Override
        protected Ledger newLedger() {
            return jdbc(Engine.MARIADB);
        }
    }

    @Nested
    class H2 extends LedgerContract {
        @Override
        protected Ledger newLedger() {
            return jdbc(Engine.H2);
        }
    }

    @Nested
    class File extends LedgerContract {
        @TempDir
        Path directory;

        @Override
        protected Ledger newLedger() {
            return new FileLedger(directory.resolve("ledger"));
        }
    }
}
