package dev.idgen.internal.json.fastjson;

import com.alibaba.fastjson2.JSONException;
import com.alibaba.fastjson2.codec.BeanInfo;
import com.alibaba.fastjson2.modules.ObjectReaderModule;
import com.alibaba.fastjson2.reader.FieldReader;
import com.alibaba.fastjson2.reader.ObjectReader;
import com.alibaba.fastjson2.reader.ObjectReaderAdapter;
import com.alibaba.fastjson2.reader.ObjectReaderCreator;
import com.alibaba.fastjson2.reader.ObjectReaderNoneDefaultConstructor;
import com.alibaba.fastjson2.reader.ObjectReaderProvider;
import com.alibaba.fastjson2.reader.ObjectReaderRootName;
import com.alibaba.fastjson2.schema.JSONSchema;
import com.alibaba.fastjson2.util.Fnv;
import dev.idgen.PublicId;
import dev.idgen.internal.json.Hidden;
import dev.idgen.internal.json.JavaBean;
import dev.idgen.internal.json.JsonIdCodec;
import dev.idgen.internal.json.JsonIds;
import dev.idgen.internal.json.JsonProperty;
import dev.idgen.internal.json.TokenLimits;
import java.lang.reflect.Member;
import java.lang.reflect.Parameter;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;

/**
 * Decodes a token at the last moment, as it is passed to the setter or the constructor. A reader for the property would
 * not do: {@code JSONObject.to} and {@code $ref} pass it by. Wide ids need nothing, since fastjson2 reads numbers from
 * strings.
 */
@SuppressWarnings({"rawtypes", "unchecked"}) // fastjson2's signatures are raw.
final class Fastjson2Readers implements ObjectReaderModule {

    private static final ObjectReaderCreator CREATOR = ObjectReaderCreator.INSTANCE;

    private final Supplier<JsonIds> ids;

    Fastjson2Readers(Supplier<JsonIds> ids) {
        this.ids = ids;
    }

    @Override
    public @Nullable ObjectReader getObjectReader(ObjectReaderProvider provider, Type type) {
        if (!(type instanceof Class || type instanceof ParameterizedType)) {
            return null;
        }
        Class<?> raw = ResolvableType.forType(type).toClass();
        if (!JavaBean.isBean(raw) || !JavaBean.of(raw).hasPublicIds()) {
            return null;
        }
        TokenLimits.require(raw);
        return Fastjson2Version.linking(raw, () -> register(provider, type, raw));
    }

    private ObjectReader register(ObjectReaderProvider provider, Type type, Class<?> raw) {
        BeanInfo info = new BeanInfo();
        provider.getModules().forEach(module -> module.getBeanInfo(info, raw));
        // A module is not told which of the two is wanted. The provider prefers what it finds in its cache.
        ObjectReader bySetters = decoding(raw, info, CREATOR.createObjectReader(raw, type, false, provider));
        ObjectReader byFields =
                raw.isRecord() ? bySetters : decoding(raw, info, CREATOR.createObjectReader(raw, type, true, provider));
        provider.registerIfAbsent(type, StaleCodecs.ours(byFields), true);
        provider.registerIfAbsent(type, StaleCodecs.ours(bySetters), false);
        return bySetters;
    }

    private ObjectReader decoding(Class<?> type, BeanInfo info, ObjectReader<?> plain) {
        if (plain instanceof ObjectReaderNoneDefaultConstructor<?> constructed) {
            return throughConstructor(type, info, constructed);
        }
        if (!(plain instanceof ObjectReaderAdapter<?> bean)) {
            throw TokenLimits.ownSerializer(type);
        }
        Class<?> target = info.builder != null ? info.builder : type;
        FieldReader[] fields = Stream.of(bean.getFieldReaders())
                .map(field -> setter(target, field))
                .toArray(FieldReader[]::new);
        if (bean.getClass().getSimpleName().equals("ObjectReaderSeeAlso")) {
            return CREATOR.createObjectReaderSeeAlso(
                    type, info.typeKey, info.seeAlso, info.seeAlsoNames, info.seeAlsoDefault, fields);
        }
        JSONSchema schema = (JSONSchema) Hidden.field(bean, "schema");
        Supplier creator = () -> bean.createInstance(0L);
        Function build = bean.getBuildFunction();
        return !(Hidden.field(info, "rootName") instanceof String root)
                ? new ObjectReaderAdapter(
                        type,
                        info.typeKey,
                        info.typeName,
                        bean.getFeatures(),
                        schema,
                        creator,
                        build,
                        info.seeAlso,
                        info.seeAlsoNames,
                        info.seeAlsoDefault,
                        fields)
                : new ObjectReaderRootName(
                        type,
                        info.typeKey,
                        info.typeName,
                        root,
                        bean.getFeatures(),
                        schema,
                        creator,
                        build,
                        info.seeAlso,
                        info.seeAlsoNames,
                        info.seeAlsoDefault,
                        fields);
    }

    private FieldReader setter(Class<?> type, FieldReader plain) {
        Member member = plain.method != null ? plain.method : plain.field;
        JsonIdCodec codec = tokens(member == null ? null : JavaBean.propertyOf(type, member), plain);
        if (codec == null) {
            return plain;
        }
        BiConsumer<Object, Object> decode = (bean, token) -> {
            Object id = read(codec, token);
            if (id != null || !plain.fieldClass.isPrimitive()) {
                plain.accept(bean, id);
            }
        };
        return CREATOR.createFieldReader(plain.fieldName, Object.class, Object.class, 0L, decode);
    }

    private ObjectReader throughConstructor(Class<?> type, BeanInfo info, ObjectReaderNoneDefaultConstructor<?> plain) {
        List<FieldReader> parameters = new ArrayList<>();
        List<FieldReader> setters = new ArrayList<>();
        Map<Long, JsonIdCodec> codecs = new HashMap<>();
        for (FieldReader field : plain.getFieldReaders()) {
            if (!(Hidden.field(field, "parameter") instanceof Parameter parameter)) {
                setters.add(setter(type, field));
                continue;
            }
            String name = Objects.toString(Hidden.field(field, "paramName"), field.fieldName);
            JsonIdCodec codec = tokens(propertyOf(type, parameter, name), field);
            if (codec != null) {
                codecs.put(Fnv.hashCode64(name), codec);
                codecs.put(Fnv.hashCode64(field.fieldName), codec);
            }
            parameters.add(
                    codec == null
                            ? field
                            : CREATOR.createFieldReaderParam(
                                    type,
                                    type,
                                    field.fieldName,
                                    field.ordinal,
                                    0,
                                    null,
                                    Object.class,
                                    Object.class,
                                    name,
                                    type,
                                    parameter,
                                    null));
        }
        Function<Map<Long, Object>, Object> creator = json -> {
            Map<Long, @Nullable Object> arguments = new LinkedHashMap<>(json);
            codecs.forEach((name, codec) -> arguments.computeIfPresent(name, (unused, token) -> read(codec, token)));
            return plain.createInstanceNoneDefaultConstructor(arguments);
        };
        return new ObjectReaderNoneDefaultConstructor(
                type,
                info.typeKey,
                info.typeName,
                plain.getFeatures(),
                creator,
                null,
                (String[]) Hidden.field(plain, "paramNames"),
                parameters.toArray(FieldReader[]::new),
                setters.toArray(FieldReader[]::new),
                info.seeAlso,
                info.seeAlsoNames);
    }

    private static @Nullable JsonProperty propertyOf(Class<?> type, Parameter parameter, String jsonName) {
        JavaBean bean = JavaBean.of(type);
        JsonProperty property = bean.named(parameter.getName());
        if (property == null) {
            property = bean.called(jsonName);
        }
        if (parameter.isAnnotationPresent(PublicId.class) && (property == null || property.publicId() == null)) {
            throw TokenLimits.ownSerializer(type);
        }
        return property;
    }

    private @Nullable JsonIdCodec tokens(@Nullable JsonProperty property, FieldReader field) {
        return property == null || property.publicId() == null
                ? null
                : ids.get().codecOf(property.as(field.fieldType), false);
    }

    /** Spring's converter answers with a 400 only for fastjson2's own exception. */
    private static @Nullable Object read(JsonIdCodec codec, @Nullable Object token) {
        try {
            return codec.read(token);
        } catch (IllegalArgumentException e) {
            throw new JSONException(e.getMessage(), e);
        }
    }
}
