package dev.idgen.internal.generator;

/** The ids from the first to the last. */
public record IdSpan(long first, long last) {}
