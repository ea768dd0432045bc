/** Ids in Gson. */
@NullMarked
package dev.idgen.internal.json.gson;

import org.jspecify.annotations.NullMarked;
