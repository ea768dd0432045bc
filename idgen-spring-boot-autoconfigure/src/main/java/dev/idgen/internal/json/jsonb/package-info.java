/** Wide ids in JSON-B. */
@NullMarked
package dev.idgen.internal.json.jsonb;

import org.jspecify.annotations.NullMarked;
