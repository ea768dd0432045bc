/** Gives Hibernate entities their ids. Internal. */
@NullMarked
package dev.idgen.hibernate;

import org.jspecify.annotations.NullMarked;
