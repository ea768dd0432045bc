package dev.idgen.internal.column;

import dev.idgen.IdRefusedException;
import dev.idgen.internal.generator.FedColumn;
import dev.idgen.internal.generator.IdSpan;
import dev.idgen.internal.generator.ManagedGenerator;
import dev.idgen.internal.generator.RowFloors;
import dev.idgen.internal.generator.RowQuery;
import dev.idgen.internal.scheduling.ThreadScheduler;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Looks up each scope's largest row for one column. One thread serves all scopes on one connection, and ends when none
 * is waiting.
 */
final class ScopeFloors implements RowFloors {

    private record Request(RowQuery query, CompletableFuture<Long> answer) {}

    private final IdColumn column;
    private final FedColumn fed;
    private final ManagedGenerator generator;
    private final ColumnStore store;
    private final long largestIdSetting;
    private final Deque<Request> waiting = new ArrayDeque<>();
    private boolean working;

    /** A period that begins later has no rows in its first minute, which spares a thousand look-ups at midnight. */
    private volatile long lastIdWithRows;

    ScopeFloors(IdColumn column, FedColumn fed, ManagedGenerator generator, ColumnStore store, TableSettings settings) {
        this.column = column;
        this.fed = fed;
        this.generator = generator;
        this.store = store;
        this.largestIdSetting = settings.largestId().orElse(0L);
        expectUnknownRows();
    }

    void expectUnknownRows() {
        lastIdWithRows = generator.idsOfToday().map(IdSpan::last).orElse(Long.MAX_VALUE);
    }

    @Override
    public CompletableFuture<Long> largestIn(RowQuery query, boolean hasJustBegun) {
        if (hasJustBegun && query.span().first() > lastIdWithRows) {
            return CompletableFuture.completedFuture(0L);
        }
        Request request = new Request(query, new CompletableFuture<>());
        synchronized (this) {
            waiting.add(request);
            if (working) {
                return request.answer();
            }
            working = true;
        }
        ThreadScheduler.daemons("idgen-scope-floors").newThread(this::work).start();
        return request.answer();
    }

    private void work() {
        for (Request request = next(); request != null; ) {
            try (ColumnStore.Session session = store.openWhileCallersWait()) {
                Optional<StoredColumn> stored = session.find(column, column.formatOf(generator));
                for (; request != null; request = next()) {
                    request.answer().complete(largestIn(stored, request.query()));
                }
            } catch (RuntimeException e) {
                if (request != null) {
                    // The scope's buffer asks again after a pause.
                    request.answer().completeExceptionally(e);
                    request = next();
                }
            }
        }
    }

    private long largestIn(Optional<StoredColumn> stored, RowQuery query) {
        stored.flatMap(StoredColumn::unreached).ifPresent(why -> {
            throw new IdRefusedException(
                    "A database that may hold numbers of " + column.property() + " cannot be reached: " + why,
                    "Bring it back.");
        });
        long rows = stored.map(found -> found.largestIn(fed, query)).orElse(0L);
        return Math.max(rows, largestIdSetting <= query.span().last() ? largestIdSetting : 0);
    }

    private synchronized @Nullable Request next() {
        Request request = waiting.poll();
        working = request != null;
        return request;
    }
}
