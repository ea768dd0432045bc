/** Starts a generator above columns that the application fills by calling it, as with JdbcClient or jOOQ. */
@NullMarked
package dev.idgen.internal.unmapped;

import org.jspecify.annotations.NullMarked;
