package dev.idgen.internal.hibernate;

import dev.idgen.DistributedId;
import dev.idgen.internal.column.IdProperty;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Member;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds {@link DistributedId} by itself, since Hibernate passes over some of the places where it can stand. */
final class Annotations {

    private Annotations() {}

    static Optional<DistributedId> on(Class<?> owner, String property) {
        return on(owner, property, DistributedId.class);
    }

    static <A extends Annotation> Optional<A> on(Class<?> owner, String property, Class<A> annotation) {
        return classesOf(owner)
                .<AnnotatedElement>flatMap(type ->
                        Stream.concat(Stream.of(type.getDeclaredFields()), Stream.of(type.getDeclaredMethods())))
                .filter(member -> member.isAnnotationPresent(annotation)
                        && IdProperty.nameOf((Member) member).equals(property))
                .findFirst()
                .map(member -> member.getAnnotation(annotation));
    }

    static Stream<Class<?>> classesOf(Class<?> owner) {
        return Stream.iterate(owner, Objects::nonNull, Class::getSuperclass);
    }
}
