package dev.idgen.autoconfigure;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.idgen.IdRefusedException;
import dev.idgen.core.Recorded;
import dev.idgen.ledger.Ledger;
import dev.idgen.ledger.LedgerEntry;
import dev.idgen.ledger.LedgerKeys;
import dev.idgen.ledger.jdbc.FormerLedger;
import dev.idgen.ledger.jdbc.FormerLedger.Contents;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * Makes sure that no former ledger can grant what the present one does. A former one is closed first and copied second,
 * and copying only raises marks, so several instances may do this at once, or take it up after a crash.
 *
 * @param candidates the places where a former ledger could be
 * @param requested whether the user asked for a move
 */
record LedgerMove(List<FormerLedger> candidates, boolean requested) implements Consumer<Ledger> {

    /** A candidate may be a replica of the present ledger, and lag a little. */
    private static final int LOOKS_AT_A_REPLICA = 10;

    @Override
    public void accept(Ledger present) {
        String id = Recorded.once(present, LedgerKeys.ID, UUID.randomUUID().toString());
        for (FormerLedger former : candidates) {
            Optional<Contents> found = former.read()
                    .filter(contents -> contents.entries().stream()
                            .anyMatch(entry -> !entry.key().startsWith(LedgerKeys.ABOUT_THE_LEDGER)));
            if (found.isEmpty()) {
                continue;
            }
            String formerId = idOf(found.get()).note();
            LedgerEntry carried = present.read(LedgerKeys.MOVED_FROM + formerId);
            boolean settled = found.get().open() ? formerId.equals(id) && mirrors(former, present) : carried.exists();
            if (settled) {
                continue;
            }
            if (!requested) {
                throw new IdRefusedException(
                        "The application's database holds the ledger " + former.table() + ", whose marks are not in "
                                + present + ". Ids would repeat.",
                        "Set idgen.ledger.move.enabled to true, to close it and carry its marks over. If it is"
                                + " another application's, give this one another idgen.ledger.jdbc.table.");
            }
            List<LedgerEntry> entries = former.close();
            entries.stream()
                    .filter(entry -> !entry.key().equals(LedgerKeys.ID)
                            && !entry.key().equals(LedgerKeys.SHARED)
                            && !entry.key().equals(LedgerKeys.SERVER))
                    .forEach(entry -> carryOver(entry, present));
            Recorded.once(present, carried.key(), "");
            System.getLogger(LedgerMove.class.getName())
                    .log(Level.INFO, "The former id ledger is closed, and its marks are in " + present + ".");
        }
    }

    private static LedgerEntry idOf(Contents contents) {
        return contents.entries().stream()
                .filter(entry -> entry.key().equals(LedgerKeys.ID))
                .findAny()
                .orElse(LedgerEntry.absent(LedgerKeys.ID));
    }

    /** Tells the present ledger from a dump of it, which has the same name, by whether a write shows up. */
    private static boolean mirrors(FormerLedger former, Ledger present) {
        long written = present.advance(LedgerKeys.ID, 0, 1).orElseThrow();
        for (int look = 0; look < LOOKS_AT_A_REPLICA; look++) {
            if (former.read().filter(seen -> idOf(seen).mark() >= written).isPresent()) {
                return true;
            }
            LockSupport.parkNanos(MILLISECONDS.toNanos(300));
        }
        return false;
    }

    private static void carryOver(LedgerEntry entry, Ledger present) {
        if (present.write(new LedgerEntry(entry.key(), entry.mark(), 1, entry.margin(), entry.note()))) {
            return;
        }
        LedgerEntry existing = present.read(entry.key());
        if (!existing.note().equals(entry.note()) && !entry.key().startsWith(LedgerKeys.WORKER)) {
            throw new IdRefusedException(
                    "The former ledger says '" + entry.note() + "' about " + entry.key() + ", and the new one says '"
                            + existing.note() + "'.",
                    "Move to an empty ledger.");
        }
        if (existing.mark() < entry.mark()) {
            present.advance(entry.key(), entry.mark(), 0).orElseThrow();
        }
    }
}
