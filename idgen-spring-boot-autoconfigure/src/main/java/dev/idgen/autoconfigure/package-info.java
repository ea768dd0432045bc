/** Spring Boot settings and wiring. Only {@link dev.idgen.autoconfigure.IdgenDataSource} is API. */
@NullMarked
package dev.idgen.autoconfigure;

import org.jspecify.annotations.NullMarked;
