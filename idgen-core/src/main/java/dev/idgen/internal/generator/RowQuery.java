package dev.idgen.internal.generator;

import dev.idgen.IdFormat;
import java.util.Optional;

/**
 * Asks for the largest id that a column has in one scope and period.
 *
 * @param format that of the scope
 */
public record RowQuery(Optional<ScopeName> scope, IdSpan span, IdFormat format) {}
