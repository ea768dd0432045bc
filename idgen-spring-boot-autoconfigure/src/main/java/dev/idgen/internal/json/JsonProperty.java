package dev.idgen.internal.json;

import dev.idgen.DistributedId;
import dev.idgen.PublicId;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.core.GenericTypeResolver;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.AnnotationUtils;

/**
 * A property of a class that is written or read.
 *
 * @param name its name in Java
 * @param annotations those of its field, its accessors and its constructor parameters
 */
public record JsonProperty(Class<?> owner, String name, IdShape shape, List<Annotation> annotations) {

    private static final Set<String> RENAMING = Set.of("JsonProperty", "JsonGetter", "JsonbProperty", "Schema");

    public @Nullable PublicId publicId() {
        return find(PublicId.class);
    }

    public @Nullable DistributedId distributedId() {
        return find(DistributedId.class);
    }

    /** Takes simple names, since each library is optional, and Jackson has two packages. */
    public boolean has(String... simpleNames) {
        return annotations.stream()
                .anyMatch(annotation -> List.of(simpleNames)
                        .contains(annotation.annotationType().getSimpleName()));
    }

    /** Returns it with the type of one accessor, which may differ from the field's. */
    public JsonProperty as(Type type) {
        return new JsonProperty(
                owner,
                name,
                IdShape.of(ResolvableType.forType(GenericTypeResolver.resolveType(type, owner))),
                annotations);
    }

    /** For libraries that do not tell which property a JSON name stands for. It allows for any case and separator. */
    boolean isCalled(String jsonName) {
        for (Annotation annotation : annotations) {
            String kind = annotation.annotationType().getSimpleName();
            if (RENAMING.contains(kind)
                    && AnnotationUtils.getValue(annotation, kind.equals("Schema") ? "name" : "value")
                            instanceof String given
                    && given.equals(jsonName)) {
                return true;
            }
        }
        return letters(name).equals(letters(jsonName));
    }

    /** Returns what all spellings of a name have in common. */
    public static String letters(String name) {
        return name.replaceAll("[-_. ]", "").toLowerCase(Locale.ROOT);
    }

    private <A extends Annotation> @Nullable A find(Class<A> type) {
        for (Annotation annotation : annotations) {
            if (type.isInstance(annotation)) {
                return type.cast(annotation);
            }
        }
        return null;
    }

    @Override
    public String toString() {
        return owner.getSimpleName() + "." + name;
    }
}
