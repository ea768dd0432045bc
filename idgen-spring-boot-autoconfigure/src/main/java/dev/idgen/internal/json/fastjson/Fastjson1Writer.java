package dev.idgen.internal.json.fastjson;

import static java.util.Objects.requireNonNull;

import com.alibaba.fastjson.annotation.JSONField;
import com.alibaba.fastjson.serializer.BeanContext;
import com.alibaba.fastjson.serializer.FieldSerializer;
import com.alibaba.fastjson.serializer.JSONSerializer;
import com.alibaba.fastjson.serializer.JavaBeanSerializer;
import com.alibaba.fastjson.serializer.SerializeBeanInfo;
import com.alibaba.fastjson.util.FieldInfo;
import dev.idgen.IdRefusedException;
import dev.idgen.internal.json.Hidden;
import dev.idgen.internal.json.JavaBean;
import dev.idgen.internal.json.JsonIdCodec;
import dev.idgen.internal.json.JsonIds;
import dev.idgen.internal.json.JsonProperty;
import dev.idgen.internal.json.TokenLimits;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes a bean with fastjson 1, and swaps its ids for their strings before any filter sees them. */
final class Fastjson1Writer extends JavaBeanSerializer {

    private record Codecs(JsonIds source, Map<String, JsonIdCodec> byName) {}

    private final Class<?> type;
    private final Supplier<@Nullable Supplier<JsonIds>> application;
    private volatile @Nullable Codecs codecs;

    private Fastjson1Writer(SerializeBeanInfo info, Class<?> type, Supplier<@Nullable Supplier<JsonIds>> application) {
        super(info);
        this.type = type;
        this.application = application;
    }

    /** Keeps the names that the configuration gave the properties. */
    static Fastjson1Writer replacing(
            JavaBeanSerializer plain, Class<?> type, Supplier<@Nullable Supplier<JsonIds>> application) {
        Object info = Hidden.field(plain, "beanInfo");
        return new Fastjson1Writer((SerializeBeanInfo) requireNonNull(info), type, application);
    }

    @Override
    protected Object processValue(
            JSONSerializer json, BeanContext property, Object bean, String name, Object value, int features) {
        JsonIdCodec codec = property == null ? null : codecs().get(property.getName());
        return super.processValue(json, property, bean, name, codec == null ? value : codec.write(value), features);
    }

    /** {@code JSON.toJSON} takes this way. */
    @Override
    public Map<String, Object> getFieldValuesMap(Object bean) throws Exception {
        Map<String, Object> values = super.getFieldValuesMap(bean);
        codecs().forEach((name, codec) -> values.replace(name, codec.write(values.get(name))));
        return values;
    }

    private Map<String, JsonIdCodec> codecs() {
        Supplier<JsonIds> ids = application.get();
        if (ids == null && JavaBean.of(type).hasPublicIds()) {
            throw new IdRefusedException(
                    TokenLimits.names(type) + " has @PublicId, but no application is running that has a key.",
                    "Write it while the application runs.");
        }
        if (ids == null) {
            return Map.of();
        }
        Codecs known = codecs;
        if (known == null || known.source() != ids.get()) {
            known = new Codecs(ids.get(), find(ids.get()));
            codecs = known;
        }
        return known.byName();
    }

    private Map<String, JsonIdCodec> find(JsonIds ids) {
        Map<String, JsonIdCodec> found = new HashMap<>();
        for (FieldSerializer getter : sortedGetters) {
            FieldInfo field = getter.fieldInfo;
            JsonProperty property = JavaBean.propertyOf(type, field.getMember());
            JSONField own = field.getAnnotation();
            boolean customized = own != null
                    && (own.serializeUsing() != Void.class || !own.format().isEmpty());
            JsonIdCodec codec = property == null ? null : ids.codecOf(property.as(field.fieldType), customized);
            if (codec != null) {
                found.put(field.name, codec);
            }
        }
        return found;
    }
}
