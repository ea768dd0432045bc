package dev.idgen.internal.segment;

import dev.idgen.IdFormat;
import dev.idgen.internal.generator.GeneratorStats;
import dev.idgen.internal.generator.ManagedGenerator;
import dev.idgen.internal.input.Names;
import dev.idgen.internal.ledger.LedgerClient;
import dev.idgen.internal.range.Counter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The segment generator that users call by its name. Each column that it feeds gets a generator of its own from it, so
 * that two entities saved in turn do not split odd and even ids between them.
 */
public final class NamedSegmentGenerator extends SegmentGenerator {

    /** Leaves room for marks to overshoot without overflowing. */
    private static final long WIDE_LIMIT = 9_200_000_000_000_000_000L;

    private final SegmentSpace space;
    private final SegmentSettings settings;
    private final LedgerClient client;
    private final Set<String> filledByCallers;
    private final Map<String, SegmentGenerator> columns = new LinkedHashMap<>();

    public static ManagedGenerator create(String name, IdFormat format, SegmentSettings settings, LedgerClient client) {
        return create(name, format, settings, client, Set.of());
    }

    /** @param filledByCallers the columns that get ids from this generator's own callers too, and so have to stay on its counter */
    public static ManagedGenerator create(
            String name, IdFormat format, SegmentSettings settings, LedgerClient client, Set<String> filledByCallers) {
        return new NamedSegmentGenerator(
                name, format, SegmentSpace.ofGenerator(name), settings, client, filledByCallers);
    }

    private NamedSegmentGenerator(
            String name,
            IdFormat format,
            SegmentSpace space,
            SegmentSettings settings,
            LedgerClient client,
            Set<String> filledByCallers) {
        super(
                name,
                format,
                space,
                space.counter(settings.wide() ? WIDE_LIMIT : JAVASCRIPT_LIMIT, settings, client),
                settings,
                client);
        this.space = space;
        this.settings = settings;
        this.client = client;
        this.filledByCallers = filledByCallers;
    }

    @Override
    public synchronized ManagedGenerator forColumn(String column, long columnLimit) {
        return columns.computeIfAbsent(column, key -> generatorFor(column, Math.min(limit(), columnLimit)));
    }

    private SegmentGenerator generatorFor(String column, long limit) {
        // All tables share the default counter, and would soon push it past what a narrow column holds.
        if (limit < JAVASCRIPT_LIMIT && name().equals(Names.DEFAULT) && !filledByCallers.contains(column)) {
            SegmentSpace own = new SegmentSpace(column);
            return new SegmentGenerator(name(), format(), own, own.counter(limit, settings, client), settings, client);
        }
        Counter source = counter;
        if (limit < limit()) {
            source = space.counter(limit, settings, client);
            // This generator counts on the same row, so it has to be as thrifty as the column.
            counter.shareRowWith(source);
            buffer.limitTo(steps(settings, limit));
        }
        return new SegmentGenerator(name(), format(), space, source, settings, client);
    }

    /** Columns come first, so that a new application's first entity gets the initial value. */
    @Override
    public CompletableFuture<?> start() {
        return CompletableFuture.allOf(onColumns(SegmentGenerator::start), super.start());
    }

    @Override
    public CompletableFuture<?> discardReserve() {
        return CompletableFuture.allOf(onColumns(SegmentGenerator::discardReserve), super.discardReserve());
    }

    @Override
    public CompletableFuture<?> handBack() {
        return CompletableFuture.allOf(
                Stream.concat(columns(), Stream.of(this))
                        .collect(Collectors.groupingBy(SegmentGenerator::space))
                        .values()
                        .stream()
                        .map(this::handBack)
                        .toArray(CompletableFuture[]::new));
    }

    @Override
    public GeneratorStats stats() {
        return columns().map(SegmentGenerator::stats).reduce(super.stats(), GeneratorStats::and);
    }

    private CompletableFuture<?> onColumns(Function<SegmentGenerator, CompletableFuture<?>> action) {
        return CompletableFuture.allOf(columns().map(action).toArray(CompletableFuture[]::new));
    }

    private synchronized Stream<SegmentGenerator> columns() {
        return List.copyOf(columns.values()).stream();
    }
}
