package dev.idgen;

/**
 * A source of unique, positive ids. It is thread-safe. Each call returns within {@code idgen.timeout} or throws {@link
 * IdGenerationException}. The default generator is the primary bean.
 */
public interface IdGenerator {

    /** The most ids that one call of {@link #nextIds} returns. */
    int MAX_COUNT = 1_000_000;

    long nextId();

    /**
     * Returns ids in rising order. They need not be consecutive.
     *
     * @param count 0 to {@link #MAX_COUNT}
     */
    long[] nextIds(int count);

    /** Returns the next id with the configured prefix, padding and encoding. */
    String nextString();

    /** Returns the format of {@link #nextString()}, which also parses such text back. */
    default IdFormat format() {
        return IdFormat.PLAIN;
    }
}
