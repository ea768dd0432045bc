package dev.idgen.internal.column;

import dev.idgen.internal.generator.IdSpace;
import dev.idgen.internal.ledger.LedgerClient;
import dev.idgen.internal.ledger.LedgerKeys;
import dev.idgen.ledger.Ledger;
import dev.idgen.ledger.LedgerEntry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the ledger says about columns, read in one call, and the changes that one round of binding makes to it. */
final class ColumnRecords {

    private final Supplier<LedgerClient> client;
    private final List<LedgerEntry> changes = new ArrayList<>();
    private final Map<IdSpace, Long> granted = new HashMap<>();
    private @Nullable Map<String, LedgerEntry> entries;

    ColumnRecords(Supplier<LedgerClient> client) {
        this.client = client;
    }

    LedgerEntry get(String name) {
        String key = LedgerKeys.COLUMN + name;
        return entries().getOrDefault(key, LedgerEntry.absent(key));
    }

    void put(LedgerEntry entry) {
        entries().put(entry.key(), entry);
        changes.add(entry);
    }

    boolean hasChanges() {
        return !changes.isEmpty();
    }

    /** Returns false if another instance changed a record first. */
    boolean commit() {
        return changes.stream().allMatch(entry -> ask(ledger -> ledger.write(entry)));
    }

    long largestGranted(IdSpace space) {
        return granted.computeIfAbsent(space, same -> ask(space::largestGranted));
    }

    private Map<String, LedgerEntry> entries() {
        if (entries == null) {
            Map<String, LedgerEntry> read = new HashMap<>();
            ask(ledger -> ledger.list(LedgerKeys.COLUMN)).forEach(entry -> read.put(entry.key(), entry));
            entries = read;
        }
        return entries;
    }

    private <T> T ask(Function<Ledger, T> question) {
        return client.get().callAndWait(Columns.CHECKING, question);
    }
}
