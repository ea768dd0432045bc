/** Looks into a mapped statement: its text, its parameters, and the key that it asks the database for. */
@NullMarked
package dev.idgen.internal.mybatis.statement;

import org.jspecify.annotations.NullMarked;
