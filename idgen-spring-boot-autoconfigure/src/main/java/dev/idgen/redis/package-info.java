/** Runs scripts through the application's Redis connection factory. Internal. */
@NullMarked
package dev.idgen.redis;

import org.jspecify.annotations.NullMarked;
