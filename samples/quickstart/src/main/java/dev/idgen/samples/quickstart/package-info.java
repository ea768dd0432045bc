@NullMarked
package dev.idgen.samples.quickstart;

import org.jspecify.annotations.NullMarked;
