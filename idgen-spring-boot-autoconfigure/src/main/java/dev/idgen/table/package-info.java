/** Keeps a column's new ids clear of the rows that it already has. Internal. */
@NullMarked
package dev.idgen.table;

import org.jspecify.annotations.NullMarked;
