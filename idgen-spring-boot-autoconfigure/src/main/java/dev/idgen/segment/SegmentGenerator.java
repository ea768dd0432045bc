package dev.idgen.segment;

import dev.idgen.IdFormat;
import dev.idgen.IdGenerationException;
import dev.idgen.IdRefusedException;
import dev.idgen.core.Counter;
import dev.idgen.core.ManagedGenerator;
import dev.idgen.core.Names;
import dev.idgen.core.RangeBuffer;
import dev.idgen.core.RangeSource;
import dev.idgen.core.Reservations;
import dev.idgen.core.Steps;
import dev.idgen.core.Supply;
import dev.idgen.ledger.LedgerKeys;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Counts ids from ranges of one ledger key. Each column that it feeds has a buffer of its own, so that two entities saved
 * in turn do not split odd and even ids between them.
 */
public final class SegmentGenerator extends ManagedGenerator {

    /** Leaves room for marks to overshoot without overflowing. */
    private static final long WIDE_LIMIT = 9_200_000_000_000_000_000L;

    /** How far a counter skips when the ledger may have lost grants. */
    public static final long MARGIN = 10_000_000_000L;

    private static final long RANGES_PER_MARGIN = 10;
    private static final long MARGINS_PER_ID_SPACE = 2_000;
    private static final long RANGES_PER_ID_SPACE = 200_000;
    private static final long SMALL_STEP = 100;

    private final SegmentSettings settings;
    private final Reservations reservations;
    private final Counter counter;
    private final RangeBuffer buffer;
    private final long limit;
    private final int shardCount;
    private final @Nullable Shards shards;
    private final Map<String, SegmentGenerator> columns = new LinkedHashMap<>();

    public static SegmentGenerator create(
            String name, IdFormat format, SegmentSettings settings, Reservations reservations) {
        return create(name, format, settings, 1, reservations);
    }

    /** @param shardCount 1 for none */
    public static SegmentGenerator create(
            String name, IdFormat format, SegmentSettings settings, int shardCount, Reservations reservations) {
        long limit = settings.wide() ? WIDE_LIMIT : JAVASCRIPT_LIMIT;
        Counter counter = counter(Names.canonical(name), limit, settings, reservations);
        return new SegmentGenerator(name, format, settings, shardCount, reservations, counter);
    }

    /** Returns a generator that stops at the ceiling of a rolling takeover. */
    public static SegmentGenerator window(
            String name, long ceiling, SegmentSettings settings, Reservations reservations) {
        String fix = "Once the old instances have stopped, set idgen.jpa.takeover.mode to all-at-once.";
        Counter counter = counter(name, ceiling, fix, settings, reservations);
        return new SegmentGenerator(name, IdFormat.PLAIN, settings, 1, reservations, counter);
    }

    private SegmentGenerator(
            String name,
            IdFormat format,
            SegmentSettings settings,
            int shardCount,
            Reservations reservations,
            Counter counter) {
        super(name, format);
        this.settings = settings;
        this.reservations = reservations;
        this.counter = counter;
        this.limit = counter.spec().limit();
        this.shardCount = shardCount;
        this.shards =
                shardCount == 1 ? null : new Shards(shardCount, settings.site().increment());
        // However much id space an id takes, a range stays a small part of the failover margin.
        long span = (long) shardCount * settings.site().increment();
        Steps steps = settings.steps().atMost(Math.min(limit / RANGES_PER_ID_SPACE, MARGIN / RANGES_PER_MARGIN) / span);
        if (limit <= Integer.MAX_VALUE) {
            steps = new Steps(Math.min(steps.smallest(), SMALL_STEP), steps.largest());
        }
        RangeSource source = shards == null ? counter : shards.blocks(counter);
        this.buffer = new RangeBuffer("Generator '" + name + "'", source, steps, reservations);
    }

    /** Returns the counter that a segment generator of this name uses. */
    public static Counter counter(String name, long limit, SegmentSettings settings, Reservations reservations) {
        String fix = limit == JAVASCRIPT_LIMIT
                ? "Set segment.wide to true for this generator; JavaScript cannot read larger ids as numbers."
                : "Move the ids to a wider type.";
        return counter(name, limit, fix, settings, reservations);
    }

    private static Counter counter(
            String name, long limit, String fix, SegmentSettings settings, Reservations reservations) {
        String key = LedgerKeys.SEGMENT + name;
        Counter counter = new Counter(
                reservations,
                new Counter.Spec(
                        key,
                        settings.site(),
                        limit,
                        Math.min(MARGIN, limit / MARGINS_PER_ID_SPACE),
                        0,
                        () -> new IdRefusedException(key + " has reached its largest id, " + limit + ".", fix)));
        counter.startAbove(settings.initialValue() - 1);
        return counter;
    }

    @Override
    public long nextId() {
        refuseIfSharded();
        return buffer.next();
    }

    @Override
    public long nextIdInShardOf(long shardKey) {
        return shards == null ? super.nextIdInShardOf(shardKey) : shards.pick(buffer.next(), shardKey);
    }

    private void refuseIfSharded() {
        if (shards != null) {
            throw new IdGenerationException(this + " has shards, so it needs a shard key: call nextIdInShardOf.");
        }
    }

    @Override
    public boolean hasShards() {
        return shards != null;
    }

    @Override
    protected void fill(long[] ids) {
        refuseIfSharded();
        buffer.fill(ids);
    }

    @Override
    public CompletableFuture<?> start() {
        return CompletableFuture.allOf(all().map(each -> each.buffer.start()).toArray(CompletableFuture[]::new));
    }

    @Override
    public CompletableFuture<?> drop() {
        all().forEach(each -> each.buffer.drop());
        return CompletableFuture.completedFuture(true);
    }

    /** Columns come first, so that a new application's first entity gets the initial value. */
    private synchronized Stream<SegmentGenerator> all() {
        return Stream.concat(List.copyOf(columns.values()).stream(), Stream.of(this));
    }

    @Override
    public Supply supply() {
        return all().map(each -> each.buffer.supply(each.counter.used()))
                .reduce(Supply::and)
                .orElseThrow();
    }

    @Override
    public String signature() {
        return counter.spec().key();
    }

    @Override
    public long limit() {
        return limit;
    }

    @Override
    public boolean canRise() {
        return true;
    }

    @Override
    public void startAbove(long floor, String column) {
        if (floor >= limit) {
            throw new IdRefusedException(
                    column + " has ids up to " + floor + ", but " + this + " stops at " + limit + " there.",
                    limit == JAVASCRIPT_LIMIT
                            ? "Give it a generator of its own, with idgen.generators.<name>.segment.wide: true."
                            : "Widen the column and its property.");
        }
        counter.startAbove(floor);
        // A table of the same name in another database may have filled the buffer already.
        buffer.dropUpTo(floor);
    }

    @Override
    public synchronized ManagedGenerator forColumn(String column, long columnLimit) {
        return columns.computeIfAbsent(column, key -> {
            long ownLimit = Math.min(limit, columnLimit);
            // Other tables would push the shared key past what a narrow column holds.
            boolean ownKey = ownLimit < JAVASCRIPT_LIMIT && name().equals(Names.DEFAULT);
            Counter source = ownKey
                    ? counter(column, ownLimit, settings, reservations)
                    : ownLimit < limit ? counter(Names.canonical(name()), ownLimit, settings, reservations) : counter;
            if (!ownKey && source != counter) {
                source.lowerStoredMargin();
            }
            return new SegmentGenerator(name(), format(), settings, shardCount, reservations, source);
        });
    }
}
