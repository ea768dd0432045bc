package dev.idgen.internal.column;

import dev.idgen.internal.generator.ManagedGenerator;
import dev.idgen.internal.scheduling.OnDemand;
import dev.idgen.internal.segment.CounterSpace;
import java.util.List;
import java.util.Optional;

/** Decides which region one column has, if any: the recorded one, one that its counters are found in, or a new one. */
final class RegionChoice {

    /** @param floor covers what the counters gave out before they went there */
    private record Chosen(Optional<Region> region, long floor, List<CounterMove> moves) {}

    private final ColumnPlan plan;
    private final ManagedGenerator named;
    private final Optional<Region> recorded;
    private final boolean parks;
    private final long mappedCapacity;
    private final OnDemand<Chosen> chosen = new OnDemand<>(this::choose);

    RegionChoice(
            ColumnPlan plan,
            ManagedGenerator named,
            Optional<Region> recorded,
            TableSettings settings,
            Circumstances circumstances) {
        this.plan = plan;
        this.named = named;
        this.recorded = recorded;
        this.parks = settings.parksCounters() && !plan.column.isRolling();
        this.mappedCapacity = circumstances.capacityOfCounter(plan.column);
    }

    Optional<Region> region() {
        return chosen.get().region();
    }

    long floor() {
        return chosen.get().floor();
    }

    List<CounterMove> moves() {
        return chosen.get().moves();
    }

    /** Returns the largest id that idgen may put in the column. */
    long lastId() {
        return region().map(Region::start).orElse(Long.MAX_VALUE);
    }

    private Chosen choose() {
        // Other writers' ids reach the same readers as ours, so they stay within JavaScript's numbers if ours do.
        long top = named.limit() > ManagedGenerator.JAVASCRIPT_LIMIT
                ? plan.capacity()
                : Math.min(plan.capacity(), ManagedGenerator.JAVASCRIPT_LIMIT);
        Parking parking = new Parking(plan.column, plan.contents, top);
        Optional<Region> kept = recorded.filter(region -> stillFits(region, top));
        if (kept.isPresent()) {
            return into(kept.get(), 0, parking);
        }
        boolean countersAreNews = recorded.isPresent() || plan.fedBy.isEmpty() || plan.column.takenOver() != null;
        if (!(parks || countersAreNews) || plan.contents.counters().isEmpty()) {
            return new Chosen(regionOfCopiedRows(top), 0, List.of());
        }
        long counterCapacity = plan.contents.counters().stream()
                .mapToLong(StoreCounter::capacity)
                .reduce(mappedCapacity, Math::min);
        if (counterCapacity < top) {
            // A narrower column or property shares the counter, and keeps it below this.
            return new Chosen(regionOfCopiedRows(top), parks ? counterCapacity : 0, List.of());
        }
        long granted = granted(top);
        Optional<Region> found = parking.recognize(granted);
        if (found.isPresent()) {
            return into(found.get(), parking.floorBehind(found.get()), parking);
        }
        Optional<Region> copied = regionOfCopiedRows(top);
        if (copied.isPresent()) {
            return into(copied.get(), 0, parking);
        }
        long taken = Math.max(granted, plan.largestIdOutside(Optional.empty(), false));
        taken = Math.max(taken, plan.contents.largestCountedOutside(Optional.empty()));
        // A column that is past the top is refused for that.
        return parks && taken < top ? into(parking.choose(taken), 0, parking) : without(0);
    }

    /**
     * Rows from a parked counter also come without it, as into an archive or with a copy of the data. To start above them
     * would take a counter that other columns share into their regions.
     */
    private Optional<Region> regionOfCopiedRows(long top) {
        if (!named.canRise() || plan.column.type() == ValueType.STRING) {
            return Optional.empty();
        }
        return Region.endingAt(top).stream()
                .limit(1)
                .filter(region -> region.isWide() && region.contains(plan.contents.largestRowUpTo(top)))
                .filter(region -> region.leavesRoomAbove(plan.contents.largestRowUpTo(region.start()))
                        && granted(top) < region.start())
                .findAny();
    }

    /** A counter that turns wide goes on below its region while it can, as instances that are not wide yet have to. */
    private boolean stillFits(Region region, long top) {
        boolean outgrown = region.top() < top
                && (!region.isWide() || !named.canRise() || plan.largestGranted(named.space()) > region.start() / 2);
        return region.top() <= plan.capacity() && !outgrown;
    }

    /** Returns the largest id that idgen has granted for the column or, if its ids depend on the time, will grant. */
    private long granted(long top) {
        if (!named.canRise()) {
            return top < ManagedGenerator.JAVASCRIPT_LIMIT && named.limit() < top ? named.limit() : 0;
        }
        return plan.fedBy
                .filter(CounterSpace.class::isInstance)
                .map(plan::largestGranted)
                .filter(id -> id < top)
                .orElse(0L);
    }

    private Chosen into(Region region, long floor, Parking parking) {
        List<CounterMove> moves = parks ? parking.movesInto(region, true) : List.of();
        long counted = moves.isEmpty() ? 0 : plan.contents.largestCountedOutside(Optional.of(region));
        return new Chosen(Optional.of(region), Math.max(floor, counted), moves);
    }

    private static Chosen without(long floor) {
        return new Chosen(Optional.empty(), floor, List.of());
    }
}
