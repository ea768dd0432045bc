/** The ledger in Redis. Internal. */
@NullMarked
package dev.idgen.ledger.redis;

import org.jspecify.annotations.NullMarked;
