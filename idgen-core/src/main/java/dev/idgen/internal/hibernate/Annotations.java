package dev.idgen.internal.hibernate;

import dev.idgen.DistributedId;
import dev.idgen.internal.column.IdProperty;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Member;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds {@link DistributedId} by itself, since Hibernate passes over some of the places where it can stand. */
final class Annotations {

    private Annotations() {}

    static Optional<DistributedId> on(Class<?> owner, String property) {
        return Stream.<Class<?>>iterate(owner, Objects::nonNull, Class::getSuperclass)
                .<AnnotatedElement>flatMap(type ->
                        Stream.concat(Stream.of(type.getDeclaredFields()), Stream.of(type.getDeclaredMethods())))
                .filter(member -> member.isAnnotationPresent(DistributedId.class)
                        && IdProperty.nameOf((Member) member).equals(property))
                .findFirst()
                .map(member -> member.getAnnotation(DistributedId.class));
    }
}
