/** Checks an implementation of {@link dev.idgen.ledger.Ledger}. */
@NullMarked
package dev.idgen.contract;

import org.jspecify.annotations.NullMarked;
