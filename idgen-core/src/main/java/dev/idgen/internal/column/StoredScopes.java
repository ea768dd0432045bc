package dev.idgen.internal.column;

import dev.idgen.IdRefusedException;
import dev.idgen.internal.generator.FedColumn;
import dev.idgen.internal.generator.ScopeName;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Leads from a scope's name, which is all that a call in code gives, to what its column holds.
 *
 * @param storing what the stack writes for a value at the end of the path, or null if it cannot tell
 */
record StoredScopes(PropertyPath path, @Nullable Function<Object, @Nullable Object> storing)
        implements FedColumn.ScopeValues {

    Class<?> contentType() {
        return path.type.isEnum() ? path.type : ValueObjects.contentType(path.type);
    }

    /** Without the stack's word, an enum with fields may be stored as any of them, and bytes may be in any order. */
    boolean areKnownIn(FedColumn.Kind kind) {
        Class<?> type = contentType();
        if (storing != null) {
            return true;
        }
        if (type.isEnum()) {
            return (kind == FedColumn.Kind.TEXT || kind == FedColumn.Kind.NAMED_ENUM)
                    && Stream.of(type.getDeclaredFields()).allMatch(field -> Modifier.isStatic(field.getModifiers()));
        }
        return kind != FedColumn.Kind.BYTES && !(kind == FedColumn.Kind.NUMBER && type == UUID.class);
    }

    @Override
    public Optional<Object> of(ScopeName scope) {
        Function<Object, @Nullable Object> stack = storing;
        boolean isValueObject = contentType() != path.type;
        if (stack == null
                || (PropertyPath.isOpen(contentType()) && !path.type.isEnum())
                || (isValueObject && ValueObjects.conversion(path.type).isEmpty())) {
            return Optional.of(scope.text());
        }
        return valueNamed(scope.text()).map(value -> {
            Object written = stack.apply(value);
            if (!Objects.deepEquals(plain(written), plain(stack.apply(value)))) {
                throw new IdRefusedException(
                        path + ", which is stored differently each time, so idgen cannot find a scope's rows.",
                        "Put {scope} into its generator's format.pattern.");
            }
            return plain(written);
        });
    }

    private static @Nullable Object plain(@Nullable Object written) {
        if (written instanceof Enum<?> constant) {
            return constant.name();
        }
        Object content = ValueObjects.content(written);
        return content instanceof BigDecimal number
                ? number.stripTrailingZeros().toPlainString()
                : content;
    }

    /** Returns nothing if the property can have no such value, so that no row has it. */
    private Optional<Object> valueNamed(String name) {
        if (path.type.isEnum()) {
            return Stream.<Object>of((Object[]) path.type.getEnumConstants())
                    .filter(constant -> ((Enum<?>) constant).name().equals(name))
                    .findFirst();
        }
        try {
            Object content = switch (ValueType.of(contentType()).orElse(ValueType.STRING)) {
                case LONG -> Long.valueOf(name);
                case INTEGER -> Integer.valueOf(name);
                case SHORT -> Short.valueOf(name);
                case BYTE -> Byte.valueOf(name);
                case BIG_INTEGER -> new BigInteger(name);
                case BIG_DECIMAL -> new BigDecimal(name);
                case UUID -> UUID.fromString(name);
                case STRING -> name;
            };
            // "007" is another scope than 7.
            return Optional.of(content)
                    .filter(parsed -> String.valueOf(plain(parsed)).equals(name))
                    .map(parsed -> ValueObjects.conversion(path.type)
                            .<Object>map(wrapping -> wrapping.fromStored().apply(parsed))
                            .orElse(parsed));
        } catch (IllegalArgumentException noSuchValue) {
            return Optional.empty();
        }
    }
}
