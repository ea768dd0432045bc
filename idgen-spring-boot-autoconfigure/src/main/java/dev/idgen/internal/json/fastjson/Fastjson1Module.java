package dev.idgen.internal.json.fastjson;

import com.alibaba.fastjson.parser.ParserConfig;
import com.alibaba.fastjson.parser.deserializer.ObjectDeserializer;
import com.alibaba.fastjson.serializer.JavaBeanSerializer;
import com.alibaba.fastjson.serializer.ObjectSerializer;
import com.alibaba.fastjson.serializer.SerializeConfig;
import com.alibaba.fastjson.spi.Module;
import dev.idgen.IdRefusedException;
import dev.idgen.internal.json.JavaBean;
import dev.idgen.internal.json.JsonIds;
import dev.idgen.internal.json.TokenLimits;
import java.util.Collections;
import java.util.Deque;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** fastjson 1 cannot remove a module, so this one serves whichever of the JVM's applications started last. */
@SuppressWarnings("rawtypes") // fastjson's signatures are raw.
final class Fastjson1Module implements Module {

    static final Fastjson1Module INSTANCE = new Fastjson1Module();

    private final Deque<Supplier<JsonIds>> applications = new ConcurrentLinkedDeque<>();
    private final Set<Object> joined = Collections.newSetFromMap(new WeakHashMap<>());

    private Fastjson1Module() {}

    void serve(Supplier<JsonIds> ids) {
        applications.addFirst(ids);
    }

    void leave(Supplier<JsonIds> ids) {
        applications.remove(ids);
    }

    synchronized void join(@Nullable SerializeConfig writing, @Nullable ParserConfig reading) {
        if (writing != null && joined.add(writing)) {
            writing.register(this);
        }
        if (reading != null && joined.add(reading)) {
            reading.register(this);
        }
    }

    @Override
    public @Nullable ObjectSerializer createSerializer(SerializeConfig config, Class type) {
        if (!JavaBean.isBean(type)) {
            return null;
        }
        Supplier<JsonIds> ids = applications.peekFirst();
        if (!JavaBean.of(type).hasAnnotatedIds() && (ids == null || !ids.get().concerns(type))) {
            return null;
        }
        TokenLimits.require(type);
        ObjectSerializer plain = config.createJavaBeanSerializer(type);
        return plain instanceof JavaBeanSerializer bean
                ? Fastjson1Writer.replacing(bean, type, applications::peekFirst)
                : plain;
    }

    /** It converts values in too many places to guard them all. */
    @Override
    public @Nullable ObjectDeserializer createDeserializer(ParserConfig config, Class type) {
        if (JavaBean.isBean(type) && JavaBean.of(type).hasPublicIds()) {
            throw new IdRefusedException(
                    TokenLimits.names(type) + " has @PublicId, and fastjson 1 would read it from the plain id.",
                    "Use version 2 of com.alibaba:fastjson, which has the same API, or fastjson2.");
        }
        return null;
    }
}
