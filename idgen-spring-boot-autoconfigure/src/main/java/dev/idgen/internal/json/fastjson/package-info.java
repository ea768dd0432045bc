/** Ids in fastjson2, in its stand-in for fastjson 1, and in fastjson 1 itself. */
@NullMarked
package dev.idgen.internal.json.fastjson;

import org.jspecify.annotations.NullMarked;
