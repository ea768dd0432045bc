/** Reads and edits the text of INSERT statements. It knows nothing of MyBatis. */
@NullMarked
package dev.idgen.internal.mybatis.sql;

import org.jspecify.annotations.NullMarked;
