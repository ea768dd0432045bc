package dev.idgen.simulation;

import dev.idgen.IdRefusedException;
import dev.idgen.ledger.Ledger;
import dev.idgen.ledger.LedgerEntry;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The ledger's server. */
class MemoryLedger implements Ledger {
    final Map<String, LedgerEntry> rows = new TreeMap<>();
    /** How far the clock is ahead. */
    long skewMillis;
    /** What reads throw, if anything. */
    @Nullable
    IdRefusedException refusal;

    private final Clock clock;

    MemoryLedger(Clock clock) {
        this.clock = clock;
    }

    @Override
    public synchronized LedgerEntry read(String key) {
        if (refusal != null) {
            throw refusal;
        }
        return rows.getOrDefault(key, LedgerEntry.absent(key));
    }

    @Override
    public synchronized List<LedgerEntry> list(String prefix) {
        return rows.values().stream()
                .filter(row -> row.key().startsWith(prefix))
                .toList();
    }

    @Override
    public synchronized boolean write(LedgerEntry entry) {
        boolean next = entry.version() == read(entry.key()).version() + 1;
        if (next) {
            rows.put(entry.key(), entry);
        }
        return next;
    }

    @Override
    public long currentTimeMillis() {
        return clock.millis() + skewMillis;
    }
}
