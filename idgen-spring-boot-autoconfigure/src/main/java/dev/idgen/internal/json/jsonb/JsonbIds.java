package dev.idgen.internal.json.jsonb;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.idgen.IdRefusedException;
import dev.idgen.internal.json.JsonIds;
import dev.idgen.internal.json.ReachableTypes;
import dev.idgen.internal.json.TokenLimits;
import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.Writer;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.util.ClassUtils;

/** JSON-B has no hook for a property, so this stands around it, and quotes the wide ids in what it wrote. */
final class JsonbIds implements InvocationHandler {

    private final Jsonb plain;
    private final QuotedIds quoted;
    private final Set<Type> readable = ConcurrentHashMap.newKeySet();

    private JsonbIds(Jsonb plain, Supplier<JsonIds> ids) {
        this.plain = plain;
        this.quoted = new QuotedIds(ids);
    }

    /** A proxy, so that it keeps the provider's own interfaces. */
    static Jsonb around(Jsonb plain, Supplier<JsonIds> ids) {
        return Proxy.isProxyClass(plain.getClass()) && Proxy.getInvocationHandler(plain) instanceof JsonbIds
                ? plain
                : (Jsonb) Proxy.newProxyInstance(
                        plain.getClass().getClassLoader(),
                        ClassUtils.getAllInterfaces(plain),
                        new JsonbIds(plain, ids));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
        if (method.getName().equals("equals")) {
            return proxy == arguments[0];
        }
        if (method.getName().startsWith("fromJson") && arguments[1] instanceof Type type) {
            requireReadable(type);
        }
        try {
            return method.getName().equals("toJson") && method.getDeclaringClass() == Jsonb.class
                    ? write(method, arguments)
                    : method.invoke(plain, arguments);
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        } catch (IOException e) {
            throw new JsonbException("Could not write JSON", e);
        }
    }

    private @Nullable Object write(Method method, Object[] arguments) throws ReflectiveOperationException, IOException {
        Object value = arguments[0];
        if (method.getReturnType() == String.class) {
            return quoted.in((String) method.invoke(plain, arguments), value);
        }
        int last = arguments.length - 1;
        // Yasson closes what it has written to.
        if (arguments[last] instanceof Writer target) {
            StringWriter text = new StringWriter();
            arguments[last] = text;
            method.invoke(plain, arguments);
            try (target) {
                target.write(quoted.in(text.toString(), value));
            }
        } else {
            OutputStream target = (OutputStream) arguments[last];
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            arguments[last] = bytes;
            method.invoke(plain, arguments);
            String text = bytes.toString(UTF_8);
            String changed = quoted.in(text, value);
            try (target) {
                target.write(changed.equals(text) ? bytes.toByteArray() : changed.getBytes(UTF_8));
            }
        }
        return null;
    }

    /** {@code @PublicId} makes JSON-B fail by itself, but not on the parameter of a constructor. */
    private void requireReadable(Type type) {
        if (readable.contains(type)) {
            return;
        }
        ReachableTypes reached = new ReachableTypes();
        reached.add(ResolvableType.forType(type));
        reached.withPublicIds().stream().findFirst().ifPresent(hidden -> {
            throw new IdRefusedException(
                    TokenLimits.names(hidden) + " has @PublicId, and JSON-B cannot read tokens.",
                    "Use Jackson, Gson or fastjson2, or make the property a String and call the PublicIds bean.");
        });
        readable.add(type);
    }
}
