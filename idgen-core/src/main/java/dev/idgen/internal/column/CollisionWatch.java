package dev.idgen.internal.column;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.idgen.IdFormat;
import dev.idgen.IdGenerationException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Notices when someone has put rows among the ids that one column is about to get, as an import at {@code max(id) + 1}
 * does. After a failed insert, the next id is looked up before it is used. If it is taken too, or if the failure named
 * the last one, the column starts above its rows again.
 */
final class CollisionWatch {

    private enum Doubt {
        /** An insert failed, most likely for a reason of its own. */
        FAILURE,
        COLLISION,
        /** The ledger may have lost grants. */
        LOSS
    }

    private static final Logger LOG = System.getLogger(CollisionWatch.class.getName());

    /** An application may count on a unique key to turn down thousands of inserts a second. */
    private static final long PAUSE_AFTER_FALSE_ALARM = SECONDS.toNanos(1);

    private static final int MOST_CAUSES = 20;

    private final FilledColumn filled;
    private final ColumnGroup group;
    private final AtomicReference<@Nullable Doubt> doubt = new AtomicReference<>();
    private final ReentrantLock checking = new ReentrantLock();
    private volatile long lastIssued;
    private volatile long quietUntil = System.nanoTime();

    CollisionWatch(FilledColumn filled, ColumnGroup group) {
        this.filled = filled;
        this.group = group;
    }

    void issued(long id) {
        lastIssued = id;
    }

    void insertFailed(Throwable failure, IdFormat format) {
        if (lastIssued == 0) {
            return;
        }
        if (isDuplicateOf(format.format(lastIssued), failure)) {
            doubt.set(Doubt.COLLISION);
        } else if (System.nanoTime() - quietUntil >= 0) {
            doubt.compareAndSet(null, Doubt.FAILURE);
        }
    }

    private boolean isDuplicateOf(String id, Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(MOST_CAUSES)
                .anyMatch(cause -> group.store.isDuplicateOf(id, cause));
    }

    void expectUnknownRows() {
        doubt.compareAndSet(null, Doubt.LOSS);
    }

    boolean isInDoubt() {
        return doubt.get() != null;
    }

    /** Settles the doubt, and returns whether the id may still be used. Other callers wait, since theirs may be taken too. */
    boolean mayUse(long id, IdFormat format) {
        checking.lock();
        Doubt found = doubt.get();
        try {
            if (found == null) {
                return false;
            }
            if (found == Doubt.FAILURE && !group.late.holds(filled, id, format)) {
                quietUntil = System.nanoTime() + PAUSE_AFTER_FALSE_ALARM;
                return true;
            }
            group.late.readAgain(filled, group.store, found != Doubt.LOSS);
            if (found != Doubt.LOSS) {
                LOG.log(
                        Level.WARNING,
                        filled.column().property() + " has rows with ids that idgen had reserved, such as "
                                + format.format(found == Doubt.COLLISION ? lastIssued : id)
                                + ", so an insert failed with a duplicate"
                                + " key. Someone inserted or imported rows with ids of their own. Its ids now go on above "
                                + filled.binding().map(Binding::floor).orElse(0L)
                                + ". Let such scripts leave the id out, or"
                                + " reserve ids with reserve-ids.sql.");
            }
            return false;
        } catch (IdGenerationException e) {
            // The id is probably sound, and the database will refuse it if it is not.
            quietUntil = System.nanoTime() + PAUSE_AFTER_FALSE_ALARM;
            LOG.log(
                    Level.WARNING,
                    "idgen could not look for rows among the next ids of "
                            + filled.column().property() + ". " + e.getMessage());
            return true;
        } finally {
            doubt.compareAndSet(found, null);
            checking.unlock();
        }
    }
}
