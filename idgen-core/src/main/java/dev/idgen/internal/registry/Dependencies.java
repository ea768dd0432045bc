package dev.idgen.internal.registry;

import dev.idgen.IdGenerator;
import dev.idgen.IdGenerators;
import dev.idgen.IdRefusedException;
import dev.idgen.internal.daily.RedisScript;
import dev.idgen.internal.gapless.Transactions;
import dev.idgen.internal.input.Names;
import dev.idgen.internal.snowflake.SnowflakeSettings;
import dev.idgen.ledger.Ledger;
import java.time.Clock;
import java.util.Optional;
import java.util.function.Consumer;

/** What the application supplies. Each part is asked for only when a generator needs it. */
public interface Dependencies {

    Ledger ledger();

    /** Whether only this process sees the ledger, which then serves nothing but a fixed snowflake worker. */
    default boolean isLedgerLocal() {
        return false;
    }

    /** Returns a check that the ledger has to pass before its first use. */
    default Consumer<Ledger> ledgerCheck() {
        return ledger -> {};
    }

    /** Whether to look for lost commits each second. A test that empties all tables after each case has no use for it. */
    default boolean pollsLedger() {
        return true;
    }

    /** Returns the clock that dates daily numbers. */
    Clock clock();

    SnowflakeSettings snowflake();

    default boolean createsTables() {
        return true;
    }

    /** Returns the transactions of the application's own database. */
    default Transactions transactions() {
        throw new IdRefusedException(
                "The strategy gapless needs a database whose transactions Spring manages.",
                "Add spring-boot-starter-jdbc, make one DataSource primary, or choose another strategy.");
    }

    default Optional<RedisScript> redis() {
        return Optional.empty();
    }

    /**
     * Returns the generator for a column, which the application may have replaced with its own.
     *
     * @param name empty for the default generator
     */
    default IdGenerator generatorForColumn(String name, IdGenerators ours) {
        return ours.get(Names.orDefault(name));
    }
}
