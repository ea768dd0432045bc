package dev.idgen.internal.json;

import dev.idgen.IdRefusedException;
import java.lang.annotation.Annotation;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.core.annotation.AnnotationUtils;
import org.springframework.util.ReflectionUtils;

/** The uses of {@code @PublicId} that would let a plain id through, and are refused. */
public final class TokenLimits {

    /** The attributes by which a class's annotation hands all of it to the application's own code. */
    private static final Map<String, List<String>> OWN_CODE = Map.of(
            "JsonSerialize", List.of("using", "converter"),
            "JsonDeserialize", List.of("using"),
            "JsonAdapter", List.of("value"),
            "JSONType", List.of("serializer", "deserializer"));

    private static final Set<String> UNSET = Set.of("None", "Void");

    private TokenLimits() {}

    /** Returns all that the annotations of a class tell. */
    public static List<IdRefusedException> problemsOf(Class<?> type) {
        List<JsonProperty> tokens = JavaBean.of(type).publicIds();
        if (tokens.isEmpty()) {
            return List.of();
        }
        Stream.Builder<IdRefusedException> problems = Stream.builder();
        tokens.forEach(property -> problemOf(property).ifPresent(problems));
        if (Stream.of(type.getAnnotations()).anyMatch(TokenLimits::namesOwnCode)) {
            problems.add(ownSerializer(type));
        }
        if (tokens.stream().noneMatch(property -> property.has("JsonValue")) && hasWholeValue(type)) {
            problems.add(wholeValue(names(type)));
        }
        return problems.build().toList();
    }

    public static void require(Class<?> type) {
        problemsOf(type).stream().findFirst().ifPresent(problem -> {
            throw problem;
        });
    }

    static void require(JsonProperty property) {
        problemOf(property).ifPresent(problem -> {
            throw problem;
        });
    }

    /** A key is written with its {@code toString()}. */
    public static void requireAsKey(Class<?> type) {
        if (JavaBean.of(type).hasPublicIds()) {
            throw new IdRefusedException(
                    names(type) + " has @PublicId, but " + type.getSimpleName()
                            + " is the key of a map, where the plain id would show.",
                    "Use String keys, and make them with PublicIds.encode.");
        }
    }

    public static IdRefusedException ownSerializer(Class<?> type) {
        return new IdRefusedException(
                names(type) + " has @PublicId, but " + type.getSimpleName()
                        + " has a serializer, deserializer or delegating creator of its own, which would ignore that.",
                "Remove it, or remove @PublicId and call the PublicIds bean in it.");
    }

    /** Returns the properties with {@code @PublicId}, for a message. */
    public static String names(Class<?> type) {
        return String.join(
                " and ",
                JavaBean.of(type).publicIds().stream().map(Object::toString).toList());
    }

    private static Optional<IdRefusedException> problemOf(JsonProperty property) {
        if (!property.shape().holdsIds()) {
            return Optional.of(new IdRefusedException(
                    property + " has @PublicId on a " + property.shape().type().getSimpleName()
                            + ", which idgen cannot turn into a token.",
                    "Make it a long, an int, a BigInteger or a BigDecimal, or a collection, array or Optional of them."
                            + " For a map, use strings, and make them with PublicIds.encode."));
        }
        return property.has("JsonValue") ? Optional.of(wholeValue(property.toString())) : Optional.empty();
    }

    private static IdRefusedException wholeValue(String properties) {
        return new IdRefusedException(
                properties + " has @PublicId beside @JsonValue, and such a type is written or read as the plain id.",
                "Put @PublicId on an ordinary property.");
    }

    private static boolean hasWholeValue(Class<?> type) {
        return Stream.concat(
                        JavaBean.of(type).properties().stream().flatMap(property -> property.annotations().stream()),
                        Stream.of(ReflectionUtils.getUniqueDeclaredMethods(type))
                                .flatMap(method -> Stream.of(method.getAnnotations())))
                .anyMatch(annotation ->
                        annotation.annotationType().getSimpleName().equals("JsonValue")
                                && Boolean.TRUE.equals(AnnotationUtils.getValue(annotation)));
    }

    private static boolean namesOwnCode(Annotation annotation) {
        return OWN_CODE.getOrDefault(annotation.annotationType().getSimpleName(), List.of()).stream()
                .anyMatch(attribute -> AnnotationUtils.getValue(annotation, attribute) instanceof Class<?> code
                        && !UNSET.contains(code.getSimpleName()));
    }
}
