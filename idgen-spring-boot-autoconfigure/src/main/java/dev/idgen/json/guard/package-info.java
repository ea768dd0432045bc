/** What {@code @PublicId} names. It depends on nothing of idgen. Internal. */
@NullMarked
package dev.idgen.json.guard;

import org.jspecify.annotations.NullMarked;
