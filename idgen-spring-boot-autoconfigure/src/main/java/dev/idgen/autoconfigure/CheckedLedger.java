package dev.idgen.autoconfigure;

import dev.idgen.ledger.Ledger;
import dev.idgen.ledger.LedgerEntry;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;

/** Lets no call through until a check has passed. A start-up check would miss an id that a bean takes before the start. */
final class CheckedLedger implements Ledger {

    private final Ledger ledger;
    private final Consumer<Ledger> check;

    private volatile boolean passed;

    CheckedLedger(Ledger ledger, Consumer<Ledger> check) {
        this.ledger = ledger;
        this.check = check;
    }

    private Ledger checked() {
        if (!passed) {
            synchronized (this) {
                if (!passed) {
                    check.accept(ledger);
                    passed = true;
                }
            }
        }
        return ledger;
    }

    @Override
    public LedgerEntry read(String key) {
        return checked().read(key);
    }

    @Override
    public List<LedgerEntry> list(String prefix) {
        return checked().list(prefix);
    }

    @Override
    public boolean write(LedgerEntry entry) {
        return checked().write(entry);
    }

    @Override
    public OptionalLong advance(String key, long floor, long count) {
        return checked().advance(key, floor, count);
    }

    @Override
    public long currentTimeMillis() {
        return checked().currentTimeMillis();
    }

    @Override
    public void disconnect() {
        ledger.disconnect();
    }

    @Override
    public String toString() {
        return ledger.toString();
    }
}
