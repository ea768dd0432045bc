package dev.idgen.internal.generator;

/** The ids from the first to the last. */
public record IdSpan(long first, long last) {

    /** Returns the id if it lies in this span, and otherwise 0. */
    public long orZero(long id) {
        return id >= first && id <= last ? id : 0;
    }
}
