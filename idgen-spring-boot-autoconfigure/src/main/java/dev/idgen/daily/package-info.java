/** Numbers that start again each day, month or year. Internal. */
@NullMarked
package dev.idgen.daily;

import org.jspecify.annotations.NullMarked;
