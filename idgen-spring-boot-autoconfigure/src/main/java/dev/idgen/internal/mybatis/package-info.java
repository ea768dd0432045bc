/** Puts idgen's ids into the INSERTs of MyBatis, and of the libraries that build on it. */
@NullMarked
package dev.idgen.internal.mybatis;

import org.jspecify.annotations.NullMarked;
