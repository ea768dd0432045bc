/** Measures idgen beside its peers. Not published. */
@NullMarked
package dev.idgen.benchmarks;

import org.jspecify.annotations.NullMarked;
