/** The ledger in a relational table. Internal. */
@NullMarked
package dev.idgen.ledger.jdbc;

import org.jspecify.annotations.NullMarked;
