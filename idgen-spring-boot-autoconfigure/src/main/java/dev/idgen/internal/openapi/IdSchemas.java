package dev.idgen.internal.openapi;

import io.swagger.v3.oas.models.media.Schema;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the schema of a number, or of arrays of them, into that of strings. */
final class IdSchemas {

    private IdSchemas() {}

    /** Returns a copy, since swagger shares one schema among the properties of a type. */
    static Schema<?> asStrings(@Nullable Schema<?> numbers, boolean isToken) {
        Schema<Object> strings = new Schema<>();
        Set<String> types = new LinkedHashSet<>();
        boolean isArray = numbers != null && numbers.getItems() != null;
        strings.setType(isArray ? "array" : "string");
        types.add(strings.getType());
        strings.setTypes(types);
        if (numbers == null) {
            return strings;
        }
        if (numbers.getTypes() != null && numbers.getTypes().contains("null")) {
            types.add("null");
        }
        strings.specVersion(numbers.getSpecVersion())
                .name(numbers.getName())
                .title(numbers.getTitle())
                .description(numbers.getDescription())
                .nullable(numbers.getNullable())
                .readOnly(numbers.getReadOnly())
                .writeOnly(numbers.getWriteOnly())
                .deprecated(numbers.getDeprecated())
                .extensions(numbers.getExtensions());
        if (isArray) {
            strings.items(asStrings(numbers.getItems(), isToken))
                    .minItems(numbers.getMinItems())
                    .maxItems(numbers.getMaxItems())
                    .uniqueItems(numbers.getUniqueItems());
        } else {
            textOf(numbers.getExample(), isToken).ifPresent(strings::setExample);
            textOf(numbers.getDefault(), isToken).ifPresent(strings::setDefault);
        }
        return strings;
    }

    private static Optional<String> textOf(@Nullable Object value, boolean isToken) {
        return Optional.ofNullable(value)
                .filter(given -> !(isToken && given instanceof Number))
                .map(Object::toString);
    }
}
