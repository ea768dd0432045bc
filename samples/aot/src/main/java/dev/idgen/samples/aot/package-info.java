/** An application that is processed ahead of time. It saves two entities, prints them and ends. */
@NullMarked
package dev.idgen.samples.aot;

import org.jspecify.annotations.NullMarked;
