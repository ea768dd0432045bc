/** Describes ids to springdoc with the types that clients see. */
@NullMarked
package dev.idgen.internal.openapi;

import org.jspecify.annotations.NullMarked;
