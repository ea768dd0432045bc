package dev.idgen.internal.properties;

import dev.idgen.internal.input.Checks;
import dev.idgen.internal.input.Problems;
import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.BindContext;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.util.ClassUtils;

/** Collects the values that cannot be bound, and lets their defaults stand in so that the rest can be checked too. */
class UnreadableValues implements BindHandler {

    private final Problems problems;

    UnreadableValues(Problems problems) {
        this.problems = problems;
    }

    @Override
    public @Nullable Object onFailure(
            ConfigurationPropertyName name, Bindable<?> target, BindContext context, Exception error) throws Exception {
        Class<?> type = ClassUtils.resolvePrimitiveIfNecessary(target.getType().toClass());
        ConfigurationProperty property = context.getConfigurationProperty();
        if (type.isRecord() || property == null) {
            // A value in place of a group is named by KeyCheck, which keeps it out of the message.
            problems.throwIfAny();
            throw error;
        }
        problems.add(Checks.invalid(property.getName().toString(), property.getValue(), expected(type)));
        return null;
    }

    private static String expected(Class<?> type) {
        if (type.isEnum()) {
            return "one of "
                    + Arrays.stream(type.getEnumConstants())
                            .map(constant ->
                                    constant.toString().toLowerCase(Locale.ROOT).replace('_', '-'))
                            .collect(Collectors.joining(", "));
        }
        if (type == Duration.class) {
            return "a time with its unit, such as 3s";
        }
        return type == Boolean.class
                ? "true or false"
                : Number.class.isAssignableFrom(type) ? "a whole number" : "text";
    }
}
