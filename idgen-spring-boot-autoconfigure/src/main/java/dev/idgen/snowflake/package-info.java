/** Ids made of time, worker and sequence. Only {@link dev.idgen.snowflake.SnowflakeLayout} is API. */
@NullMarked
package dev.idgen.snowflake;

import org.jspecify.annotations.NullMarked;
