package dev.idgen.table;

import dev.idgen.core.Reservations;
import dev.idgen.daily.DailyKeys;
import dev.idgen.ledger.Ledger;
import dev.idgen.ledger.LedgerEntry;
import dev.idgen.ledger.LedgerKeys;
import dev.idgen.snowflake.Snowflake;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the ledger says about columns, read in one call, and the changes that one round of binding makes to it. */
final class ColumnRecords {

    private final Supplier<Reservations> reservations;
    private final List<LedgerEntry> changes = new ArrayList<>();
    private @Nullable Map<String, LedgerEntry> entries;

    ColumnRecords(Supplier<Reservations> reservations) {
        this.reservations = reservations;
    }

    LedgerEntry get(String name) {
        String key = LedgerKeys.COLUMN + name;
        return entries().getOrDefault(key, LedgerEntry.absent(key));
    }

    void put(LedgerEntry entry) {
        entries().put(entry.key(), entry);
        changes.add(entry);
    }

    /** Returns false if another instance changed a record first. */
    boolean commit() {
        return changes.stream().allMatch(entry -> ask(ledger -> ledger.write(entry)));
    }

    /** Returns the largest id that a generator with this signature may have issued. */
    long largestGranted(String signature) {
        return ask(ledger -> {
            if (signature.equals(Snowflake.SIGNATURE)) {
                return Snowflake.largestGranted(ledger);
            }
            return signature.startsWith(LedgerKeys.DAILY)
                    ? DailyKeys.largestGranted(ledger, signature)
                    : ledger.read(signature).mark();
        });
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
        Reservations ledger = reservations.get();
        return ledger.result(ledger.call(question), ledger.startUpDeadline(), "Checking the tables");
    }
}
