package dev.idgen.internal.generator;

import dev.idgen.IdGenerator;

/** The counters that one generator has for its scopes. */
public interface Scopes extends Reserves {

    IdGenerator of(ScopeName scope);

    /** Makes each scope start above its rows in a column. A later call for an equal column replaces this one. */
    void startAbove(Object column, RowFloors rows);

    /** Gives up one scope's reserve, so that it looks at its rows again. */
    void forget(ScopeName scope);

    long issued();
}
