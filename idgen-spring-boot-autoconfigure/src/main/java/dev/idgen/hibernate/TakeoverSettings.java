package dev.idgen.hibernate;

/** Which {@code @GeneratedValue} entities get idgen's ids. */
public record TakeoverSettings(Mode mode) {

    public enum Mode {
        /** They keep their own generators. */
        NONE,
        /** They get idgen's ids, and no instance with the old generators runs any more. */
        ALL_AT_ONCE
    }
}
