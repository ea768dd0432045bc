package dev.idgen.internal.generator;

import dev.idgen.IdFormat;
import dev.idgen.IdGenerationException;
import dev.idgen.IdGenerator;
import dev.idgen.IdRefusedException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** One of idgen's own generators: it follows the application's lifecycle and can be fitted to a column. */
public abstract class ManagedGenerator implements IdGenerator {

    /** The largest id that JavaScript reads exactly. */
    public static final long JAVASCRIPT_LIMIT = (1L << 53) - 1;

    private final String name;
    private final IdFormat format;
    private final CachingFormatter text;

    protected ManagedGenerator(String name, IdFormat format) {
        this.name = name;
        this.format = format;
        this.text = new CachingFormatter(format);
    }

    public final String name() {
        return name;
    }

    @Override
    public final IdFormat format() {
        return format;
    }

    @Override
    public final String nextString() {
        return text.of(nextId());
    }

    @Override
    public final long[] nextIds(int count) {
        if (count < 0 || count > MAX_COUNT) {
            throw new IdGenerationException("nextIds takes a count from 0 to " + MAX_COUNT + ", not " + count + ".");
        }
        long[] ids = new long[count];
        if (count > 0) {
            fill(ids);
        }
        return ids;
    }

    protected abstract void fill(long[] ids);

    /** Reserves ahead of the first call. The future completes once a call would not have to wait. */
    public abstract CompletableFuture<?> start();

    /** Gives up all that is reserved; a later call reserves afresh. The future completes once the ledger knows. */
    public abstract CompletableFuture<?> discardReserve();

    /** Like {@link #discardReserve}, and gives back what a short counter has not used. No copy of this process may live on. */
    public CompletableFuture<?> handBack() {
        return discardReserve();
    }

    /** Finds out whether a call would get an id, without using one. */
    public abstract CompletableFuture<Boolean> canIssue();

    /** Whether its start may have to outwait another instance, and so deserves more time. */
    public boolean waitsForOthersAtStart() {
        return false;
    }

    /** Covers the generators that {@link #forColumn} returned, too. All snowflake generators share one reading. */
    public abstract GeneratorStats stats();

    public abstract IdSpace space();

    /** Returns the largest id that this generator can ever issue. */
    public abstract long limit();

    /** Whether its ids come from {@link #nextIdInShardOf} alone. */
    public boolean hasShards() {
        return false;
    }

    /** Whether {@link #startAbove} can reach any floor up to the limit. Otherwise the ids depend on the time. */
    public abstract boolean canRise();

    /** Returns the ids of the present day, if its ids are dated. */
    public Optional<IdSpan> idsOfToday() {
        return Optional.empty();
    }

    /**
     * Makes all later ids larger than the floor.
     *
     * @param column names the floor's source in messages
     * @throws IdRefusedException if they cannot be
     */
    public abstract void startAbove(long floor, String column);

    /**
     * Returns the generator that feeds one column.
     *
     * @param column {@code table.column}, as it appears in ledger keys
     * @param columnLimit the largest id that the column and its property hold
     * @throws IdRefusedException if this generator's ids do not fit
     */
    public ManagedGenerator forColumn(String column, long columnLimit) {
        if (columnLimit < limit()) {
            throw new IdRefusedException(
                    column + " holds ids up to " + columnLimit + ", but " + this + " issues ids up to " + limit() + ".",
                    "Widen the column and its property (bigint and Long, or a longer varchar), or give it a generator"
                            + " whose strategy is segment.");
        }
        return this;
    }

    @Override
    public String toString() {
        return "generator '" + name + "'";
    }
}
