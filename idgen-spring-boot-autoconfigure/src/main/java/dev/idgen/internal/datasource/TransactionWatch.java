package dev.idgen.internal.datasource;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Follows one transaction to its end. While the callbacks after a commit or rollback run, Spring still holds the
 * connection and calls the transaction active, so only an earlier callback can tell that it is over.
 */
final class TransactionWatch implements TransactionSynchronization {

    private record Undo(WeakReference<Object> entity, Consumer<Object> action) {}

    private static final Logger LOG = System.getLogger(TransactionWatch.class.getName());

    private static final ThreadLocal<Map<ConnectionHolder, TransactionWatch>> WATCHES =
            ThreadLocal.withInitial(WeakHashMap::new);

    /** Is empty if its manager does not report to {@link TransactionWatcher}. */
    private final WeakReference<@Nullable Object> transaction;

    private final List<Undo> undos = new ArrayList<>(0);
    private final IdentityHashMap<Object, Integer> undosBeforeSavepoint = new IdentityHashMap<>(0);
    private boolean ended;

    private TransactionWatch(@Nullable Object transaction) {
        this.transaction = new WeakReference<>(transaction);
    }

    /** Watches the connections of a transaction that has just begun. Those of the outer ones have their watches. */
    static void begin(Object transaction) {
        for (Object resource :
                TransactionSynchronizationManager.getResourceMap().values()) {
            if (resource instanceof ConnectionHolder holder) {
                var unused = of(holder, transaction);
            }
        }
    }

    /** Forgets a transaction whose callbacks have all run, since its holder may serve another. */
    static void forget(@Nullable Object transaction) {
        WATCHES.get().values().removeIf(watch -> watch.ended && watch.transaction.get() == transaction);
    }

    static TransactionWatch of(ConnectionHolder holder) {
        return of(holder, null);
    }

    private static TransactionWatch of(ConnectionHolder holder, @Nullable Object transaction) {
        return WATCHES.get().computeIfAbsent(holder, first -> {
            TransactionWatch watch = new TransactionWatch(transaction);
            TransactionSynchronizationManager.registerSynchronization(watch);
            return watch;
        });
    }

    boolean hasEnded() {
        return ended;
    }

    void onRollback(Object entity, Consumer<Object> action) {
        undos.add(new Undo(new WeakReference<>(entity), action));
    }

    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }

    @Override
    public void savepoint(Object savepoint) {
        undosBeforeSavepoint.put(savepoint, undos.size());
    }

    /** A savepoint that is not known is older than this watch. */
    @Override
    public void savepointRollback(Object savepoint) {
        undoDownTo(undosBeforeSavepoint.getOrDefault(savepoint, 0));
    }

    @Override
    public void afterCommit() {
        ended = true;
    }

    /** Where the outcome is unknown, a new number is safe and the old one is not. */
    @Override
    public void afterCompletion(int status) {
        ended = true;
        if (status != STATUS_COMMITTED) {
            undoDownTo(0);
        }
        undos.clear();
        undosBeforeSavepoint.clear();
        forget(null);
    }

    private void undoDownTo(int kept) {
        while (undos.size() > kept) {
            Undo undo = undos.remove(undos.size() - 1);
            Object entity = undo.entity().get();
            try {
                if (entity != null) {
                    undo.action().accept(entity);
                }
            } catch (RuntimeException e) {
                // The other entities, and the rollback to a savepoint, must not depend on it.
                LOG.log(
                        Level.WARNING,
                        "An entity keeps a gapless number that was rolled back. Do not save it again.",
                        e);
            }
        }
    }
}
