/** Real databases and Redis for the tests, and ways to make them fail. */
@NullMarked
package dev.idgen.servers;

import org.jspecify.annotations.NullMarked;
