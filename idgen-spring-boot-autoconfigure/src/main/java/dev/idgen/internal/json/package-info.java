/** Which ids are JSON strings, and how they are written and read. Each serializer's package applies these rules. */
@NullMarked
package dev.idgen.internal.json;

import org.jspecify.annotations.NullMarked;
