package dev.idgen.internal.column;

import dev.idgen.internal.generator.ManagedGenerator;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/**
 * The ids at the top of a column that are left to the store's own counters. idgen issues none of them, and does not
 * count them in the floor. They begin above {@code start} and end with {@code top}.
 */
record Region(long start, long top) {

    private static final int FEWEST_IDS = 8;

    /**
     * Returns the regions that a column may have, largest first. They depend on nothing but its top, so a counter that
     * someone parked by hand is found again. A wide column gives up a sliver, and a narrow one a quarter of what is left.
     */
    static List<Region> endingAt(long top) {
        List<Region> regions = new ArrayList<>();
        long start = top >= ManagedGenerator.JAVASCRIPT_LIMIT ? rounded(top - 1, top) : nextAfter(0, top);
        for (; top - start >= FEWEST_IDS; start = nextAfter(start, top)) {
            regions.add(new Region(start, top));
        }
        return regions;
    }

    private static long nextAfter(long start, long top) {
        return rounded(top - (top - start) / 4, top - start);
    }

    /** Rounds down to the second digit of the scale, so that people can read the ids. */
    private static long rounded(long value, long scale) {
        long unit = 1;
        while (unit <= scale / 100) {
            unit *= 10;
        }
        return value - value % unit;
    }

    long size() {
        return top - start;
    }

    boolean contains(long id) {
        return id > start && id <= top;
    }

    boolean isWide() {
        return top >= ManagedGenerator.JAVASCRIPT_LIMIT;
    }

    /** Whether ids up to this one leave idgen at least as many as the region has. */
    boolean leavesRoomAbove(long id) {
        return id <= start - size();
    }

    /** Returns how many ids each of so many counters has to itself. */
    long sliceSize(int counters) {
        return Math.max(1, size() >> bitsFor(counters));
    }

    /**
     * Returns the id above which each slice begins: the region's start, its middle, its quarters and so on. In that
     * order, a table that is added later takes a slice that no earlier one has begun.
     */
    LongStream sliceStarts(int counters) {
        int bits = bitsFor(counters);
        return LongStream.range(0, 1L << bits)
                .map(index -> bits == 0 ? 0 : Long.reverse(index) >>> (Long.SIZE - bits))
                .map(position -> start + position * sliceSize(counters))
                .filter(first -> first < top);
    }

    private static int bitsFor(int counters) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(1, counters) - 1);
    }
}
