/** Writes ids as JSON strings, with Jackson 2 and 3. Internal. */
@NullMarked
package dev.idgen.json;

import org.jspecify.annotations.NullMarked;
