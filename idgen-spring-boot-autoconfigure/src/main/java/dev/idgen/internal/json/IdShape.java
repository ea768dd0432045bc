package dev.idgen.internal.json;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.core.convert.support.DefaultConversionService;
import org.springframework.util.ClassUtils;
import org.springframework.util.CollectionUtils;

/**
 * The type of a property that may hold ids: one number, or collections, arrays and optionals of them.
 *
 * @param element null if the type contains no other
 */
public record IdShape(Class<?> type, @Nullable IdShape element) {

    private static final Set<Class<?>> WIDE_TYPES = Set.of(Long.class, BigInteger.class, BigDecimal.class);

    /** A class may be a collection of itself. */
    private static final int DEEPEST = 5;

    public static IdShape of(ResolvableType type) {
        return of(
                type,
                ResolvableType::toClass,
                outer -> outer.isArray()
                        ? outer.getComponentType()
                        : outer.as(outer.toClass() == Optional.class ? Optional.class : Iterable.class)
                                .getGeneric());
    }

    /** Takes a serializer's own model of types. */
    public static <T> IdShape of(T type, Function<T, Class<?>> raw, UnaryOperator<T> content) {
        return of(type, raw, content, DEEPEST);
    }

    private static <T> IdShape of(T type, Function<T, Class<?>> raw, UnaryOperator<T> content, int depth) {
        Class<?> outer = raw.apply(type);
        if (outer == OptionalLong.class || outer == OptionalInt.class) {
            return new IdShape(outer, new IdShape(outer == OptionalLong.class ? Long.class : Integer.class, null));
        }
        boolean contains = depth > 0 && (holdsMany(outer) || outer == Optional.class);
        return new IdShape(outer, contains ? of(content.apply(type), raw, content, depth - 1) : null);
    }

    private static boolean holdsMany(Class<?> type) {
        return type.isArray() || type == Iterable.class || Collection.class.isAssignableFrom(type);
    }

    /** Whether it is a JSON array. */
    public boolean holdsMany() {
        return element != null && (holdsMany(type) || element.holdsMany());
    }

    public boolean canBeWide() {
        return WIDE_TYPES.contains(idType());
    }

    boolean holdsIds() {
        return canBeWide() || idType() == Integer.class;
    }

    public Class<?> idType() {
        return element == null ? ClassUtils.resolvePrimitiveIfNecessary(type) : element.idType();
    }

    /** Returns the changed id, or a list of them, without any optionals. */
    static @Nullable Object map(@Nullable Object value, Function<Object, @Nullable Object> change) {
        if (value == null) {
            return null;
        }
        if (value instanceof Optional<?> optional) {
            return map(optional.orElse(null), change);
        }
        if (value instanceof OptionalLong optional) {
            return optional.isPresent() ? change.apply(optional.getAsLong()) : null;
        }
        if (value instanceof OptionalInt optional) {
            return optional.isPresent() ? change.apply(optional.getAsInt()) : null;
        }
        if (value.getClass().isArray()) {
            return map(CollectionUtils.arrayToList(value), change);
        }
        if (!(value instanceof Iterable<?> many)) {
            return change.apply(value);
        }
        List<@Nullable Object> changed = new ArrayList<>();
        many.forEach(one -> changed.add(map(one, change)));
        return changed;
    }

    /** Makes a value of this type from a number, or from lists of them. */
    @Nullable
    Object fill(@Nullable Object ids) {
        if (element != null && !holdsMany(type)) {
            return optional(element.fill(ids));
        }
        if (ids == null) {
            return null;
        }
        if (ids instanceof List != (element != null)) {
            throw new IllegalArgumentException(element != null ? "Expected an array of ids" : "Expected one id");
        }
        Object filled = element != null && ids instanceof List<?> many
                ? new ArrayList<>(many.stream().map(element::fill).toList())
                : ids;
        return DefaultConversionService.getSharedInstance().convert(filled, type);
    }

    private Object optional(@Nullable Object value) {
        if (type == OptionalLong.class) {
            return value == null ? OptionalLong.empty() : OptionalLong.of((Long) value);
        }
        if (type == OptionalInt.class) {
            return value == null ? OptionalInt.empty() : OptionalInt.of((Integer) value);
        }
        return Optional.ofNullable(value);
    }
}
