/** Makes JSON-B fail on {@code @PublicId}. It depends on nothing of idgen. */
@NullMarked
package dev.idgen.internal.jsonb;

import org.jspecify.annotations.NullMarked;
