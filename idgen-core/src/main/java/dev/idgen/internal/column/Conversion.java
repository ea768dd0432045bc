package dev.idgen.internal.column;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How a type of the application's own stands for the number or text in its column.
 *
 * @param stored the type of that number or text
 */
public record Conversion(
        Class<?> stored, Function<Object, @Nullable Object> fromStored, Function<Object, @Nullable Object> toStored) {}
