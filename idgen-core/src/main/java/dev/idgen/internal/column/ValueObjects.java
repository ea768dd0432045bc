package dev.idgen.internal.column;

import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes and reads records and classes that have one field, such as {@code record OrderId(long value)}. */
final class ValueObjects {

    private interface Reflective {
        @Nullable
        Object run() throws ReflectiveOperationException;
    }

    /** One may hold another; this ends a chain that leads back to itself. */
    private static final int DEEPEST = 4;

    private static final ClassValue<Optional<Field>> ONLY_FIELD = new ClassValue<>() {
        @Override
        protected Optional<Field> computeValue(Class<?> type) {
            List<Field> fields = Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                    .flatMap(each -> Stream.of(each.getDeclaredFields()))
                    .filter(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0)
                    // Bytecode enhancers add such fields.
                    .filter(field -> !field.isSynthetic() && !field.getName().startsWith("$"))
                    .toList();
            return fields.size() == 1 && !isJdkType(type) && fields.get(0).trySetAccessible()
                    ? Optional.of(fields.get(0))
                    : Optional.empty();
        }
    };

    private ValueObjects() {}

    /** Returns what a value object holds, and any other value as it is. */
    static @Nullable Object content(@Nullable Object value) {
        Object content = value;
        for (int depth = 0; content != null && depth < DEEPEST; depth++) {
            Object holder = content;
            Optional<Field> field = ONLY_FIELD.get(holder.getClass());
            if (field.isEmpty()) {
                break;
            }
            content = run(() -> field.get().get(holder));
        }
        return content;
    }

    /** Returns the type that a value object holds, and any other type as it is. */
    static Class<?> contentType(Class<?> type) {
        Class<?> content = type;
        for (int depth = 0; depth < DEEPEST && ONLY_FIELD.get(content).isPresent(); depth++) {
            content = typeOf(ONLY_FIELD.get(content).orElseThrow(), content);
        }
        return content;
    }

    /** Returns nothing unless the type is a value object that can be made. */
    static Optional<Conversion> conversion(Class<?> type) {
        Class<?> content = contentType(type);
        return ONLY_FIELD.get(content).isPresent() || content == type
                ? Optional.empty()
                : maker(type).map(maker -> new Conversion(content, maker, ValueObjects::content));
    }

    private static Optional<Function<Object, @Nullable Object>> maker(Class<?> type) {
        Field field = ONLY_FIELD.get(type).orElseThrow();
        Class<?> held = typeOf(field, type);
        Optional<Function<Object, @Nullable Object>> outer = maker(type, field, held);
        return ONLY_FIELD.get(held).isEmpty()
                ? outer
                : maker(held)
                        .flatMap(inner ->
                                outer.map(each -> content -> each.apply(Objects.requireNonNull(inner.apply(content)))));
    }

    /** Prefers the type's own ways in, which may check the value, to setting the field. */
    private static Optional<Function<Object, @Nullable Object>> maker(Class<?> type, Field field, Class<?> held) {
        List<Constructor<?>> constructors =
                Modifier.isAbstract(type.getModifiers()) ? List.of() : List.of(type.getDeclaredConstructors());
        for (Constructor<?> constructor : constructors) {
            if (takes(constructor, held)) {
                return Optional.of(content -> run(() -> constructor.newInstance(content)));
            }
        }
        List<Method> factories = Stream.of(type.getDeclaredMethods())
                .filter(method -> Modifier.isStatic(method.getModifiers()) && method.getReturnType() == type)
                .filter(method -> !method.isSynthetic() && takes(method, held))
                .toList();
        if (factories.size() == 1) {
            return Optional.of(content -> run(() -> factories.get(0).invoke(null, content)));
        }
        for (Constructor<?> constructor : constructors) {
            if (constructor.getParameterCount() == 0 && constructor.trySetAccessible()) {
                return Optional.of(content -> run(() -> {
                    Object made = constructor.newInstance();
                    field.set(made, content);
                    return made;
                }));
            }
        }
        return Optional.empty();
    }

    private static boolean takes(Executable way, Class<?> held) {
        return way.getParameterCount() == 1 && boxed(way.getParameterTypes()[0]) == held && way.trySetAccessible();
    }

    static boolean isJdkType(Class<?> type) {
        return type.getName().startsWith("java.");
    }

    static Class<?> boxed(Class<?> type) {
        return MethodType.methodType(type).wrap().returnType();
    }

    private static Class<?> typeOf(Field field, Class<?> owner) {
        return resolve(field.getGenericType(), owner) instanceof Class<?> known ? boxed(known) : field.getType();
    }

    /** As for {@code T value} in a superclass of {@code OrderId extends Identifier<Long>}. */
    private static Type resolve(Type type, Class<?> owner) {
        if (type instanceof TypeVariable<?> variable) {
            for (Class<?> each = owner; each != null; each = each.getSuperclass()) {
                if (each.getGenericSuperclass() instanceof ParameterizedType parent
                        && parent.getRawType().equals(variable.getGenericDeclaration())) {
                    int index = List.of(variable.getGenericDeclaration().getTypeParameters())
                            .indexOf(variable);
                    return resolve(parent.getActualTypeArguments()[index], owner);
                }
            }
        }
        return type;
    }

    private static @Nullable Object run(Reflective call) {
        try {
            return call.run();
        } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e);
        }
    }
}
