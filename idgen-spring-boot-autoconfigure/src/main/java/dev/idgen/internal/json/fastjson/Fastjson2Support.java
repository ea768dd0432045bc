package dev.idgen.internal.json.fastjson;

import com.alibaba.fastjson2.JSONFactory;
import com.alibaba.fastjson2.reader.ObjectReaderProvider;
import com.alibaba.fastjson2.writer.ObjectWriterProvider;
import dev.idgen.internal.json.Hidden;
import dev.idgen.internal.json.JsonIds;
import dev.idgen.internal.json.SerializerSupport;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.util.ClassUtils;

/**
 * Puts idgen's modules into fastjson2's global providers, which its static methods and its Spring converters use. Since
 * it is a post-processor, that holds from before the application's first bean until after its last.
 */
public final class Fastjson2Support extends SerializerSupport implements DisposableBean {

    private static final String STAND_IN = "com.alibaba.fastjson.serializer.SerializeConfig";

    private final List<Fastjson2Writers> writers = new ArrayList<>();
    private final Fastjson2Readers readers;

    public Fastjson2Support(Supplier<JsonIds> ids) {
        for (ObjectWriterProvider provider : writerProviders()) {
            Fastjson2Writers module = new Fastjson2Writers(provider, ids);
            provider.register(module);
            StaleCodecs.drop(provider);
            writers.add(module);
        }
        ObjectReaderProvider provider = JSONFactory.getDefaultObjectReaderProvider();
        readers = new Fastjson2Readers(ids);
        provider.register(readers);
        StaleCodecs.drop(provider);
    }

    @Override
    public void check(Class<?> type) {
        writers.forEach(module -> StaleCodecs.requireOurs(module.getProvider(), type));
        StaleCodecs.requireOurs(JSONFactory.getDefaultObjectReaderProvider(), type);
    }

    @Override
    public void destroy() {
        for (Fastjson2Writers module : writers) {
            module.getProvider().unregister(module);
            StaleCodecs.drop(module.getProvider());
        }
        JSONFactory.getDefaultObjectReaderProvider().unregister(readers);
        StaleCodecs.drop(JSONFactory.getDefaultObjectReaderProvider());
    }

    /** The stand-in for fastjson 1 writes with a provider of its own. Its classes have the names of the original's. */
    private static List<ObjectWriterProvider> writerProviders() {
        ObjectWriterProvider usual = JSONFactory.getDefaultObjectWriterProvider();
        return ClassUtils.isPresent(STAND_IN, null)
                        && Hidden.field(ClassUtils.resolveClassName(STAND_IN, null), "DEFAULT_PROVIDER")
                                instanceof ObjectWriterProvider other
                        && other != usual
                ? List.of(usual, other)
                : List.of(usual);
    }
}
