@NullMarked
package dev.idgen.samples.sharding;

import org.jspecify.annotations.NullMarked;
