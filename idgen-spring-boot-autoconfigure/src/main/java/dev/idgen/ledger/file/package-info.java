/** The ledger in a local file. Internal. */
@NullMarked
package dev.idgen.ledger.file;

import org.jspecify.annotations.NullMarked;
