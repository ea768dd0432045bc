/** Ids in Jackson 2 and 3. */
@NullMarked
package dev.idgen.internal.json.jackson;

import org.jspecify.annotations.NullMarked;
