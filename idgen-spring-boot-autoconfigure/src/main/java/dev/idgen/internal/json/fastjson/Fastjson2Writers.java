package dev.idgen.internal.json.fastjson;

import com.alibaba.fastjson2.JSONWriter.Feature;
import com.alibaba.fastjson2.codec.BeanInfo;
import com.alibaba.fastjson2.codec.FieldInfo;
import com.alibaba.fastjson2.filter.Filter;
import com.alibaba.fastjson2.modules.ObjectWriterModule;
import com.alibaba.fastjson2.writer.FieldWriter;
import com.alibaba.fastjson2.writer.ObjectWriter;
import com.alibaba.fastjson2.writer.ObjectWriterAdapter;
import com.alibaba.fastjson2.writer.ObjectWriterCreator;
import com.alibaba.fastjson2.writer.ObjectWriterProvider;
import com.alibaba.fastjson2.writer.ObjectWriterRootName;
import dev.idgen.internal.json.Hidden;
import dev.idgen.internal.json.JavaBean;
import dev.idgen.internal.json.JsonIdCodec;
import dev.idgen.internal.json.JsonIds;
import dev.idgen.internal.json.JsonProperty;
import dev.idgen.internal.json.TokenLimits;
import java.lang.reflect.Member;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanUtils;

/**
 * Makes an id a property whose value is its string. A writer for the property would not do: {@code JSON.toJSON}, filters
 * and JSONPath pass it by, and take the value.
 */
@SuppressWarnings({"rawtypes", "unchecked"}) // fastjson2's signatures are raw.
final class Fastjson2Writers implements ObjectWriterModule {

    private final ObjectWriterProvider provider;
    private final Supplier<JsonIds> ids;

    Fastjson2Writers(ObjectWriterProvider provider, Supplier<JsonIds> ids) {
        this.provider = provider;
        this.ids = ids;
    }

    @Override
    public ObjectWriterProvider getProvider() {
        return provider;
    }

    @Override
    public @Nullable ObjectWriter getObjectWriter(Type type, Class raw) {
        if (raw == null || !JavaBean.isBean(raw) || !ids.get().concerns(raw)) {
            return null;
        }
        TokenLimits.require(raw);
        return Fastjson2Version.linking(raw, () -> register(type, raw));
    }

    private ObjectWriter register(Type type, Class<?> raw) {
        // A module is not told which of the two is wanted. The provider prefers what it finds in its cache.
        ObjectWriter byFields = create(raw, Feature.FieldBased.mask);
        ObjectWriter byGetters = create(raw, 0);
        provider.registerIfAbsent(type, byFields, true);
        provider.registerIfAbsent(type, byGetters, false);
        return byGetters;
    }

    private ObjectWriter create(Class<?> type, long features) {
        ObjectWriter plain = ObjectWriterCreator.INSTANCE.createObjectWriter(type, features, provider);
        if (!(plain instanceof ObjectWriterAdapter<?> bean)) {
            if (JavaBean.of(type).hasPublicIds()) {
                throw TokenLimits.ownSerializer(type);
            }
            return plain;
        }
        List<FieldWriter> fields = new ArrayList<>();
        bean.getFieldWriters().forEach(field -> fields.add(shown(type, field)));
        BeanInfo info = new BeanInfo();
        provider.getBeanInfo(info, type);
        ObjectWriter writer = !(Hidden.field(info, "rootName") instanceof String root)
                ? new ObjectWriterAdapter(type, info.typeKey, info.typeName, bean.getFeatures(), fields)
                : new ObjectWriterRootName(type, info.typeKey, info.typeName, root, bean.getFeatures(), fields);
        if (info.serializeFilters != null) {
            for (Class<? extends Filter> filter : info.serializeFilters) {
                writer.setFilter(BeanUtils.instantiateClass(filter));
            }
        }
        return StaleCodecs.ours(writer);
    }

    private FieldWriter shown(Class<?> type, FieldWriter plain) {
        Member member = plain.method != null ? plain.method : plain.field;
        JsonProperty property = member == null ? null : JavaBean.propertyOf(type, member);
        if ((plain.features & FieldInfo.VALUE_MASK) != 0 && JavaBean.of(type).hasPublicIds()) {
            throw TokenLimits.ownSerializer(type);
        }
        JsonIdCodec codec = property == null
                ? null
                : ids.get()
                        .codecOf(property.as(plain.fieldType), property.has("JsonFormat") || isCustomized(type, plain));
        if (codec == null) {
            return plain;
        }
        Class shown = codec.property().shape().holdsMany() ? List.class : String.class;
        Function<Object, @Nullable Object> value = bean -> codec.write(plain.getFieldValue(bean));
        return ObjectWriterCreator.INSTANCE.createFieldWriter(
                provider,
                (Class) type,
                plain.fieldName,
                plain.ordinal,
                plain.features & ~FieldInfo.RAW_VALUE_MASK,
                null,
                plain.label,
                shown,
                shown,
                null,
                value);
    }

    private boolean isCustomized(Class<?> type, FieldWriter field) {
        FieldInfo info = new FieldInfo();
        if (field.method != null) {
            provider.getFieldInfo(new BeanInfo(), info, type, field.method);
        } else {
            provider.getFieldInfo(new BeanInfo(), info, type, field.field);
        }
        return info.writeUsing != null || info.format != null;
    }
}
