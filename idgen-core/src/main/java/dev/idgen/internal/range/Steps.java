package dev.idgen.internal.range;

/**
 * The smallest and the largest range to reserve ahead of need. If both are 1, nothing is reserved ahead.
 *
 * @param onlyWhenBusy whether nothing is reserved ahead while there is little traffic
 */
public record Steps(long smallest, long largest, boolean onlyWhenBusy) {

    public Steps(long smallest, long largest) {
        this(smallest, largest, false);
    }

    /** Keeps the first range small. Ranges still grow with the traffic. */
    public Steps startingAtMost(long size) {
        return new Steps(Math.min(smallest, Math.max(1, size)), largest, onlyWhenBusy);
    }

    public Steps atMost(long size) {
        long cap = Math.max(1, size);
        return new Steps(Math.min(smallest, cap), Math.min(largest, cap), onlyWhenBusy);
    }

    /** Returns steps with which a quiet counter leaves no gap. */
    public Steps whenBusy() {
        return new Steps(1, largest, true);
    }
}
