/** What the strategies share: reserving ranges, buffering them and waiting with a deadline. Internal. */
@NullMarked
package dev.idgen.core;

import org.jspecify.annotations.NullMarked;
