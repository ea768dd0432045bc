package dev.idgen.internal.json.fastjson;

import com.alibaba.fastjson.parser.ParserConfig;
import com.alibaba.fastjson.serializer.JavaBeanSerializer;
import com.alibaba.fastjson.serializer.ObjectSerializer;
import com.alibaba.fastjson.serializer.SerializeConfig;
import com.alibaba.fastjson.support.spring.FastJsonHttpMessageConverter;
import dev.idgen.internal.json.JsonIds;
import dev.idgen.internal.json.SerializerSupport;
import dev.idgen.internal.json.TokenLimits;
import java.util.function.Supplier;
import org.springframework.beans.factory.DisposableBean;

/** Puts idgen's module into fastjson 1's global configurations, and into those of its Spring converters. */
public final class Fastjson1Support extends SerializerSupport implements DisposableBean {

    private final Supplier<JsonIds> ids;

    public Fastjson1Support(Supplier<JsonIds> ids) {
        this.ids = ids;
        Fastjson1Module.INSTANCE.serve(ids);
        Fastjson1Module.INSTANCE.join(SerializeConfig.getGlobalInstance(), ParserConfig.getGlobalInstance());
    }

    @Override
    protected void adoptConverter(Object converter) {
        if (converter instanceof FastJsonHttpMessageConverter fastjson) {
            Fastjson1Module.INSTANCE.join(
                    fastjson.getFastJsonConfig().getSerializeConfig(),
                    fastjson.getFastJsonConfig().getParserConfig());
        }
    }

    /** No module is asked about a class that has a serializer already. */
    @Override
    public void check(Class<?> type) {
        SerializeConfig config = SerializeConfig.getGlobalInstance();
        ObjectSerializer known = config.get(type);
        if (known instanceof JavaBeanSerializer) {
            config.put(type, Fastjson1Module.INSTANCE.createSerializer(config, type));
        } else if (known != null) {
            throw TokenLimits.ownSerializer(type);
        }
    }

    @Override
    public void destroy() {
        Fastjson1Module.INSTANCE.leave(ids);
    }
}
