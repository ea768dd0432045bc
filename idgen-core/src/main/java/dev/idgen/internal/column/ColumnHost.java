package dev.idgen.internal.column;

import dev.idgen.IdGenerator;
import dev.idgen.IdRefusedException;
import dev.idgen.internal.ledger.LedgerClient;
import dev.idgen.internal.registry.Activity;
import java.time.Duration;
import java.util.Optional;

/** What columns need from the running idgen. */
public interface ColumnHost {

    /** Throwaway generators on a copy of the ledger. */
    interface Sandbox extends AutoCloseable {

        /** @param overlapTimeLimit how long to compare the ids in the parts of one table */
        ColumnBinder binder(Duration overlapTimeLimit);

        /** Returns why the real ledger cannot be used. The copy is then empty. */
        Optional<IdRefusedException> ledgerProblem();

        @Override
        void close();
    }

    /** Returns the generator that a property names, or the default one for an empty name. */
    IdGenerator generator(String name);

    /** Returns nothing until a generator has needed the ledger. */
    Optional<LedgerClient> ledgerInUse();

    /** Refuses if a ledger is in use that does not answer. It asks once in each start. */
    void checkLedger();

    /** Whether the start-up is over. */
    boolean isRunning();

    Activity activity();

    Sandbox sandbox();

    /** Returns a sandbox that leaves the real ledger alone, and so knows nothing of earlier starts. */
    Sandbox emptySandbox();
}
