/** What MyBatis's extensions and the database say about entities and their tables. */
@NullMarked
package dev.idgen.internal.mybatis.mapping;

import org.jspecify.annotations.NullMarked;
