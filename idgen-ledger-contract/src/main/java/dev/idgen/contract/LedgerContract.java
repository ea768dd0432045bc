package dev.idgen.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.idgen.ledger.Ledger;
import dev.idgen.ledger.LedgerEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What every {@link Ledger} has to do. Extend it, and run it against a real server. */
public abstract class LedgerContract {

    private static final int WRITERS = 4;

    private @Nullable Ledger ledger;

    /** Returns a ledger on an empty store. It is called once for each test. */
    protected abstract Ledger newLedger();

    private Ledger ledger() {
        if (ledger == null) {
            ledger = newLedger();
        }
        return ledger;
    }

    @AfterEach
    protected void disconnect() {
        if (ledger != null) {
            ledger.disconnect();
        }
    }

    @Test
    protected void anAbsentKeyIsNotCreatedByReadingOrAdvancing() {
        assertThat(ledger().advance("a", 0, 10)).isEmpty();
        assertThat(ledger().write(new LedgerEntry("a", 5, 2, 0, ""))).isFalse();
        assertThat(ledger().read("a")).isEqualTo(LedgerEntry.absent("a"));
    }

    @Test
    protected void aWriteNeedsTheNextVersion() {
        LedgerEntry first = new LedgerEntry("a", 10, 1, 7, "one");
        LedgerEntry second = first.next(5, "");

        assertThat(ledger().write(first)).isTrue();
        assertThat(ledger().write(first)).isFalse();
        assertThat(ledger().write(second.next(99, "skips a version"))).isFalse();
        assertThat(ledger().write(second)).isTrue();
        assertThat(ledger().write(second)).isFalse();
        assertThat(ledger().read("a")).isEqualTo(second);
    }

    @Test
    protected void advancingStartsAboveTheMarkAndTheFloor() {
        LedgerEntry first = new LedgerEntry("a", 10, 1, 7, "kept");
        ledger().write(first);

        assertThat(ledger().advance("a", 0, 5)).hasValue(15);
        assertThat(ledger().advance("a", 100, 5)).hasValue(105);
        assertThat(ledger().write(first.next(0, "stale"))).isFalse();
        assertThat(ledger().read("a")).isEqualTo(new LedgerEntry("a", 105, 3, 7, "kept"));
    }

    @Test
    protected void marksKeepAll63Bits() {
        ledger().write(new LedgerEntry("a", Long.MAX_VALUE - 10, 1, 0, ""));

        assertThat(ledger().advance("a", 0, 3)).hasValue(Long.MAX_VALUE - 7);
    }

    @Test
    protected void keysAndNotesAreJustText() {
        List<LedgerEntry> entries = new ArrayList<>();
        for (String key : List.of("k:a", "k:A", "k:a/b", "k:..", "k:%_*?[!\\", "k:';--\"{}", "k:" + "x".repeat(253))) {
            entries.add(new LedgerEntry(key, entries.size(), 1, 0, "订单 '); -- " + "n".repeat(490)));
        }
        entries.forEach(entry -> assertThat(ledger().write(entry)).isTrue());
        ledger().write(new LedgerEntry("other", 0, 1, 0, ""));

        assertThat(ledger().list("k:")).containsExactlyInAnyOrderElementsOf(entries);
        assertThat(ledger().list("k:%_*")).containsExactly(entries.get(4));
        assertThat(ledger().list("k_")).isEmpty();
    }

    @Test
    protected void exactlyOneOfSeveralWritersWins() throws Exception {
        for (long version = 1; version <= 10; version++) {
            long next = version;
            List<Boolean> won = together(writer -> ledger().write(new LedgerEntry("a", writer, next, 0, "")));

            assertThat(won).containsOnlyOnce(true);
            assertThat(ledger().read("a").mark()).isEqualTo(won.indexOf(true));
        }
    }

    @Test
    protected void concurrentGrantsAreDisjoint() throws Exception {
        ledger().write(new LedgerEntry("a", 0, 1, 0, ""));
        List<Long> marks = new ArrayList<>();

        for (int round = 0; round < 25; round++) {
            together(writer -> ledger().advance("a", 0, 10)).stream()
                    .map(OptionalLong::orElseThrow)
                    .forEach(marks::add);
        }

        assertThat(marks).doesNotHaveDuplicates().allMatch(mark -> mark % 10 == 0);
        assertThat(ledger().read("a").mark()).isEqualTo(10L * marks.size());
    }

    @Test
    protected void entriesOutliveADisconnect() {
        LedgerEntry entry = new LedgerEntry("a", 10, 1, 7, "kept");
        ledger().write(entry);

        ledger().disconnect();

        assertThat(ledger().read("a")).isEqualTo(entry);
    }

    @Test
    protected void theClockCountsMillisecondsSince1970() {
        assertThat(ledger().currentTimeMillis()).isCloseTo(System.currentTimeMillis(), within(60_000L));
    }

    private <T> List<T> together(IntFunction<T> writer) throws Exception {
        Objects.requireNonNull(ledger());
        ExecutorService threads = Executors.newFixedThreadPool(WRITERS);
        try {
            List<Callable<T>> calls = IntStream.range(0, WRITERS)
                    .<Callable<T>>mapToObj(index -> () -> writer.apply(index))
                    .toList();
            List<T> results = new ArrayList<>();
            for (Future<T> result : threads.invokeAll(calls)) {
                results.add(result.get());
            }
            return results;
        } finally {
            threads.shutdown();
        }
    }
}
