/** Fills the aggregates that Spring Data JDBC saves. */
@NullMarked
package dev.idgen.datajdbc;

import org.jspecify.annotations.NullMarked;
