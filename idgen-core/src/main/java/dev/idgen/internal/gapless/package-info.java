/** Counts in the caller's transaction, so that a rollback returns the number. */
@NullMarked
package dev.idgen.internal.gapless;

import org.jspecify.annotations.NullMarked;
