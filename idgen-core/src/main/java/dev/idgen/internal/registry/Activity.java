package dev.idgen.internal.registry;

/** How much an application lets idgen do. */
public enum Activity {
    NORMAL,

    /** A takeover is only tried out. The tables stay as they are, and so does the ledger until an id is asked for. */
    DRY_RUN,

    /** No id is issued, and no store is reached. */
    READ_ONLY
}
