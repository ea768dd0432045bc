package dev.idgen.internal.ledger;

import dev.idgen.ledger.LedgerEntry;
import java.util.List;

/** A ledger that would change its store by being used, as by creating a table, and so has a way to be looked at. */
public interface Inspectable {

    /**
     * Returns the rows whose keys start with one of the prefixes, and changes nothing.
     *
     * @throws dev.idgen.IdRefusedException if the ledger could not be used
     */
    List<LedgerEntry> inspect(List<String> prefixes);
}
