package dev.idgen.internal.json.jackson;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIdentityInfo;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.idgen.DistributedId;
import dev.idgen.IdRefusedException;
import dev.idgen.PublicId;
import dev.idgen.internal.column.IdProperty;
import dev.idgen.internal.json.IdShape;
import dev.idgen.internal.json.JavaBean;
import dev.idgen.internal.json.JsonIdCodec;
import dev.idgen.internal.json.JsonIds;
import dev.idgen.internal.json.JsonProperty;
import dev.idgen.internal.json.TokenLimits;
import java.lang.annotation.Annotation;
import java.lang.reflect.Executable;
import java.lang.reflect.Member;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What both Jacksons ask, free of the types in which they differ. */
final class JacksonRules {

    /**
     * A field, an accessor or a creator's parameter.
     *
     * @param parameter its index among the creator's parameters, or -1
     * @param annotations finds one as Jackson sees it, which includes mix-ins
     * @param customized whether it has {@code @JsonSerialize} or {@code @JsonDeserialize}
     */
    record Accessor(
            Member member,
            int parameter,
            IdShape shape,
            Function<Class<? extends Annotation>, @Nullable Annotation> annotations,
            boolean customized) {}

    private final JsonIds ids;
    private final Set<Class<?>> writtenAsBeans = ConcurrentHashMap.newKeySet();
    private final Set<Class<?>> readAsBeans = ConcurrentHashMap.newKeySet();

    JacksonRules(JsonIds ids) {
        this.ids = ids;
    }

    /** Leaves out taken-over ids, for which the class that is written must be known, unless a value object is its id. */
    @Nullable
    JsonIdCodec annotated(@Nullable Accessor accessor) {
        if (accessor == null) {
            return null;
        }
        JsonProperty property = describe(accessor.member().getDeclaringClass(), accessor);
        return property.publicId() == null && property.distributedId() == null && !property.has("JsonValue")
                ? null
                : codecOf(property, accessor);
    }

    @Nullable
    JsonIdCodec of(Class<?> owner, @Nullable Accessor accessor) {
        return accessor == null ? null : codecOf(describe(owner, accessor), accessor);
    }

    /** On a property, Jackson takes the id straight from the field, where no module can reach it. */
    void checkIdentity(@Nullable Accessor accessor) {
        if (accessor != null
                && accessor.annotations().apply(JsonIdentityInfo.class) instanceof JsonIdentityInfo identity) {
            Class<?> target = accessor.shape().idType();
            JsonProperty id = JavaBean.of(target).called(identity.property());
            if (id != null && ids.codecOf(id, id.has("JsonFormat", "JsonSerialize")) != null) {
                throw new IdRefusedException(
                        describe(accessor.member().getDeclaringClass(), accessor)
                                + " has @JsonIdentityInfo, which would show " + id + " as a plain number.",
                        "Move @JsonIdentityInfo to the class " + target.getSimpleName() + ".");
            }
        }
    }

    void writesAsBean(Class<?> type) {
        note(writtenAsBeans, type);
    }

    void readsAsBean(Class<?> type) {
        note(readAsBeans, type);
    }

    /** Refuses a serializer that a module brought. That of a lazy Hibernate proxy only passes on the entity. */
    void checkSerializer(Class<?> type) {
        if (!type.getName().contains("$HibernateProxy")) {
            requireNoted(writtenAsBeans, type);
        }
    }

    void checkDeserializer(Class<?> type) {
        requireNoted(readAsBeans, type);
    }

    private static void note(Set<Class<?>> beans, Class<?> type) {
        if (JavaBean.of(type).hasPublicIds()) {
            beans.add(type);
        }
    }

    private static void requireNoted(Set<Class<?>> beans, Class<?> type) {
        if (JavaBean.of(type).hasPublicIds() && !beans.contains(type)) {
            throw TokenLimits.ownSerializer(type);
        }
    }

    private @Nullable JsonIdCodec codecOf(JsonProperty property, Accessor accessor) {
        return ids.codecOf(property, accessor.customized() || property.has("JsonFormat"));
    }

    private static JsonProperty describe(Class<?> owner, Accessor accessor) {
        JsonProperty declared = accessor.parameter() >= 0 && accessor.member() instanceof Executable creator
                ? JavaBean.of(owner).named(creator.getParameters()[accessor.parameter()].getName())
                : JavaBean.propertyOf(owner, accessor.member());
        List<Annotation> annotations = new ArrayList<>();
        Stream.of(PublicId.class, DistributedId.class, JsonValue.class, JsonFormat.class)
                .map(accessor.annotations())
                .filter(Objects::nonNull)
                .forEach(annotations::add);
        if (declared == null) {
            return new JsonProperty(owner, IdProperty.nameOf(accessor.member()), accessor.shape(), annotations);
        }
        // Jackson does not link a builder's methods, or a renamed parameter, to the annotated field.
        Stream.of(declared.publicId(), declared.distributedId())
                .filter(Objects::nonNull)
                .forEach(annotations::add);
        return new JsonProperty(owner, declared.name(), accessor.shape(), annotations);
    }
}
