/** Ids counted from reserved ranges. Internal. */
@NullMarked
package dev.idgen.segment;

import org.jspecify.annotations.NullMarked;
