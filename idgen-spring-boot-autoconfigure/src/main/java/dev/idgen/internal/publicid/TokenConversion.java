package dev.idgen.internal.publicid;

import static java.util.stream.Collectors.joining;

import dev.idgen.InvalidPublicIdException;
import dev.idgen.PublicId;
import dev.idgen.PublicIds;
import dev.idgen.internal.json.JavaBean;
import dev.idgen.internal.json.JsonIds;
import dev.idgen.internal.json.JsonProperty;
import java.util.Collection;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.core.convert.ConversionService;
import org.springframework.core.convert.TypeDescriptor;

/**
 * Turns the tokens in a request into decimal ids, and leaves the rest to the application's conversions.
 *
 * <p>It cannot be a mere converter: when one of those fails, Spring tries its property editors, which accept a plain id.
 */
record TokenConversion(ConversionService next, Supplier<PublicIds> publicIds) implements ConversionService {

    @Override
    public boolean canConvert(@Nullable Class<?> source, Class<?> target) {
        return next.canConvert(source, target);
    }

    @Override
    public boolean canConvert(@Nullable TypeDescriptor source, TypeDescriptor target) {
        return publicIdOf(target) != null || next.canConvert(source, target);
    }

    @Override
    public <T> @Nullable T convert(@Nullable Object value, Class<T> target) {
        return next.convert(value, target);
    }

    @Override
    public @Nullable Object convert(@Nullable Object value, @Nullable TypeDescriptor source, TypeDescriptor target) {
        PublicId shown = source == null ? null : publicIdOf(source);
        if (shown != null && value instanceof Number id && target.getType() == String.class) {
            // A form shows the field again.
            return publicIds.get().encode(shown.value(), JsonIds.exactly(id));
        }
        PublicId expected = publicIdOf(target);
        if (expected == null || value == null) {
            return next.convert(value, source, target);
        }
        Object decoded = decode(expected.value(), value);
        return next.convert(decoded, TypeDescriptor.forObject(decoded), target);
    }

    /** Spring sees the annotations of a form's field and accessors, but not that of a setter's parameter. */
    private static @Nullable PublicId publicIdOf(TypeDescriptor type) {
        PublicId seen = type.getAnnotation(PublicId.class);
        if (seen != null
                || !(type.getSource() instanceof MethodParameter parameter)
                || !parameter.getExecutable().getName().matches("[gs]et\\p{Lu}.*")) {
            return seen;
        }
        JsonProperty property = JavaBean.propertyOf(parameter.getContainingClass(), parameter.getExecutable());
        return property == null ? null : property.publicId();
    }

    private Object decode(String kind, Object value) {
        if (value instanceof Object[] values) {
            return Stream.of(values).map(each -> decode(kind, each)).toList();
        }
        if (value instanceof Collection<?> values) {
            return decode(kind, values.toArray());
        }
        // For ids[0]=1, a constructor's list arrives with its elements already read as plain numbers.
        if (!(value instanceof String text)) {
            throw new InvalidPublicIdException(kind);
        }
        if (text.isEmpty()) {
            return text;
        }
        return Stream.of(text.split(",", -1))
                .map(token -> Long.toString(publicIds.get().decode(kind, token)))
                .collect(joining(","));
    }
}
