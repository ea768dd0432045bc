/** Plain JDBC that the ledger and the table checks share. Internal. */
@NullMarked
package dev.idgen.sql;

import org.jspecify.annotations.NullMarked;
