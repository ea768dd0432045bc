/** Finds and fills properties for the persistence stacks that have no id generators of their own. */
@NullMarked
package dev.idgen.fill;

import org.jspecify.annotations.NullMarked;
