package dev.idgen.internal.hibernate;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.event.spi.AbstractPreDatabaseOperationEvent;
import org.hibernate.metamodel.mapping.EmbeddableMappingType;
import org.hibernate.metamodel.spi.EmbeddableInstantiator;
import org.hibernate.metamodel.spi.ValueAccess;
import org.hibernate.query.sqm.NodeBuilder;
import org.hibernate.query.sqm.tree.expression.SqmExpression;
import org.hibernate.query.sqm.tree.expression.SqmSelfRenderingExpression;
import org.hibernate.sql.ast.tree.expression.Expression;
import org.jspecify.annotations.Nullable;

/** Calls into Hibernate whose signatures differ between 6.6 and 7, so that one jar cannot link to them. */
final class VersionedCalls {

    private static final Method SESSION_OF_EVENT = named(AbstractPreDatabaseOperationEvent.class, "getSession");
    private static final Method INSTANTIATE = named(EmbeddableInstantiator.class, "instantiate");

    private VersionedCalls() {}

    /** Returns null for a stateless session of Hibernate 6.6. */
    static @Nullable SharedSessionContractImplementor sessionOf(AbstractPreDatabaseOperationEvent event) {
        return (SharedSessionContractImplementor) invoke(SESSION_OF_EVENT, event);
    }

    static Object instantiate(
            EmbeddableMappingType type, @Nullable Object[] values, SessionFactoryImplementor factory) {
        ValueAccess access = () -> values;
        Object[] arguments = Arrays.copyOf(new Object[] {access, factory}, INSTANTIATE.getParameterCount());
        return Objects.requireNonNull(
                invoke(INSTANTIATE, type.getRepresentationStrategy().getInstantiator(), arguments));
    }

    /** Returns a node of an HQL statement that stands for a node of its SQL. */
    static SqmExpression<?> standingFor(Expression sql, NodeBuilder nodes) {
        Function<Object, Expression> renderer = walker -> sql;
        return (SqmExpression<?>) construct(SqmSelfRenderingExpression.class, renderer, null, nodes);
    }

    /** Calls the type's only public constructor. */
    static Object construct(Class<?> type, @Nullable Object... arguments) {
        Constructor<?> constructor = type.getConstructors()[0];
        try {
            return constructor.newInstance(arguments);
        } catch (ReflectiveOperationException e) {
            throw unwrapped(e);
        }
    }

    static <T> T implement(Class<T> type, InvocationHandler calls) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, arguments) -> method.getDeclaringClass() == Object.class
                        ? invoke(method, calls, arguments)
                        : calls.invoke(proxy, method, arguments)));
    }

    static @Nullable Object invoke(Method method, Object target, @Nullable Object... arguments) {
        try {
            return method.invoke(target, arguments);
        } catch (ReflectiveOperationException e) {
            throw unwrapped(e);
        }
    }

    private static RuntimeException unwrapped(ReflectiveOperationException e) {
        return e.getCause() instanceof RuntimeException thrown
                ? thrown
                : new IllegalStateException("Calling Hibernate", e);
    }

    private static Method named(Class<?> type, String name) {
        return Stream.of(type.getMethods())
                .filter(method -> method.getName().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
