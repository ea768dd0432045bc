package dev.idgen.internal.column;

import dev.idgen.internal.generator.IdSpace;
import dev.idgen.internal.ledger.LedgerKeys;
import dev.idgen.ledger.Ledger;

/** The ids of a generator's scopes. Each scope counts on a row of its own, so no one mark stands for them. */
record ScopedSpace(String signature) implements IdSpace {

    static ScopedSpace of(IdSpace generators) {
        return new ScopedSpace(LedgerKeys.SCOPE + generators.signature());
    }

    @Override
    public long largestGranted(Ledger ledger) {
        return 0;
    }
}
