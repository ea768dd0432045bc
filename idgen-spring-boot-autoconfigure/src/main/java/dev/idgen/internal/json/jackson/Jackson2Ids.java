package dev.idgen.internal.json.jackson;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.KeyDeserializer;
import com.fasterxml.jackson.databind.PropertyName;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.deser.BeanDeserializerBuilder;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.ValueInstantiator;
import com.fasterxml.jackson.databind.deser.impl.ObjectIdReader;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotatedMethod;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.NopAnnotationIntrospector;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.ser.BeanSerializerBuilder;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import com.fasterxml.jackson.databind.ser.impl.ObjectIdWriter;
import dev.idgen.internal.json.IdShape;
import dev.idgen.internal.json.JavaBean;
import dev.idgen.internal.json.JsonIdCodec;
import dev.idgen.internal.json.JsonIds;
import dev.idgen.internal.json.TokenLimits;
import dev.idgen.internal.json.jackson.JacksonRules.Accessor;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ObjectUtils;

/** Applies {@link JsonIds} to Jackson 2. */
@SuppressWarnings("serial")
public final class Jackson2Ids extends SimpleModule {

    private final JsonIds ids;

    public Jackson2Ids(JsonIds ids) {
        super("idgen");
        this.ids = ids;
    }

    @Override
    public void setupModule(SetupContext context) {
        JacksonRules rules = new JacksonRules(ids);
        context.insertAnnotationIntrospector(new Annotations(rules));
        context.addBeanSerializerModifier(new Writing(rules));
        context.addBeanDeserializerModifier(new Reading(rules));
    }

    private static @Nullable Accessor accessor(@Nullable Annotated annotated) {
        if (!(annotated instanceof AnnotatedMember member) || member.getMember() == null) {
            return null;
        }
        JavaType type = member instanceof AnnotatedMethod setter && setter.getParameterCount() == 1
                ? setter.getParameterType(0)
                : member.getType();
        return new Accessor(
                member.getMember(),
                member instanceof AnnotatedParameter parameter ? parameter.getIndex() : -1,
                IdShape.of(
                        type,
                        JavaType::getRawClass,
                        outer -> outer.getContentType() != null
                                ? outer.getContentType()
                                : outer.containedTypeOrUnknown(0)),
                member::getAnnotation,
                member.hasAnnotation(JsonSerialize.class) || member.hasAnnotation(JsonDeserialize.class));
    }

    private static final class Annotations extends NopAnnotationIntrospector {
        private final JacksonRules rules;

        Annotations(JacksonRules rules) {
            this.rules = rules;
        }

        @Override
        public @Nullable Object findSerializer(Annotated annotated) {
            JsonIdCodec codec = codecOf(annotated);
            return codec == null ? null : new Writer(codec);
        }

        @Override
        public @Nullable Object findDeserializer(Annotated annotated) {
            JsonIdCodec codec = codecOf(annotated);
            return codec == null ? null : new Reader(codec);
        }

        private @Nullable JsonIdCodec codecOf(Annotated annotated) {
            if (annotated instanceof AnnotatedClass) {
                TokenLimits.require(annotated.getRawType());
            }
            Accessor accessor = accessor(annotated);
            rules.checkIdentity(accessor);
            return rules.annotated(accessor);
        }
    }

    private static final class Writing extends BeanSerializerModifier {
        private final JacksonRules rules;

        Writing(JacksonRules rules) {
            this.rules = rules;
        }

        @Override
        public List<BeanPropertyWriter> changeProperties(
                SerializationConfig config, BeanDescription bean, List<BeanPropertyWriter> writers) {
            rules.writesAsBean(bean.getBeanClass());
            for (BeanPropertyWriter writer : writers) {
                JsonIdCodec codec =
                        writer.hasSerializer() ? null : rules.of(bean.getBeanClass(), accessor(writer.getMember()));
                if (codec != null) {
                    writer.assignSerializer(new Writer(codec));
                }
            }
            return writers;
        }

        @Override
        public BeanSerializerBuilder updateBuilder(
                SerializationConfig config, BeanDescription bean, BeanSerializerBuilder builder) {
            ObjectIdWriter plain = builder.getObjectIdWriter();
            // An identity that is one of the properties has no name of its own.
            if (plain == null || plain.propertyName != null) {
                return builder;
            }
            String name = bean.getObjectIdInfo().getPropertyName().getSimpleName();
            for (BeanPropertyWriter property : builder.getProperties()) {
                if (property.getName().equals(name) && (Object) property.getSerializer() instanceof Writer writer) {
                    builder.setObjectIdWriter(ObjectIdWriter.construct(
                            config.constructType(String.class),
                            (PropertyName) null,
                            new ShownObjectIds(plain.generator, writer.codec),
                            plain.alwaysAsId));
                }
            }
            return builder;
        }

        @Override
        public JsonSerializer<?> modifySerializer(
                SerializationConfig config, BeanDescription bean, JsonSerializer<?> serializer) {
            rules.checkSerializer(bean.getBeanClass());
            return serializer;
        }

        @Override
        public JsonSerializer<?> modifyKeySerializer(
                SerializationConfig config, JavaType type, BeanDescription bean, JsonSerializer<?> serializer) {
            TokenLimits.requireAsKey(type.getRawClass());
            return serializer;
        }
    }

    private static final class Reading extends BeanDeserializerModifier {
        private final JacksonRules rules;

        Reading(JacksonRules rules) {
            this.rules = rules;
        }

        @Override
        public BeanDeserializerBuilder updateBuilder(
                DeserializationConfig config, BeanDescription bean, BeanDeserializerBuilder builder) {
            Class<?> type = bean.getBeanClass();
            rules.readsAsBean(type);
            if (JavaBean.of(type).hasPublicIds()) {
                builder.setValueInstantiator(new FromObjectsOnly(builder.getValueInstantiator()));
            }
            ObjectIdReader plain = builder.getObjectIdReader();
            JsonIdCodec codec = plain == null || plain.idProperty == null
                    ? null
                    : rules.of(type, accessor(plain.idProperty.getMember()));
            if (plain != null && codec != null) {
                builder.setObjectIdReader(ObjectIdReader.construct(
                        plain.getIdType(),
                        plain.propertyName,
                        plain.generator,
                        new Reader(codec),
                        plain.idProperty,
                        plain.resolver));
            }
            return builder;
        }

        @Override
        public JsonDeserializer<?> modifyDeserializer(
                DeserializationConfig config, BeanDescription bean, JsonDeserializer<?> deserializer) {
            rules.checkDeserializer(bean.getBeanClass());
            return deserializer;
        }

        @Override
        public KeyDeserializer modifyKeyDeserializer(
                DeserializationConfig config, JavaType type, KeyDeserializer deserializer) {
            TokenLimits.requireAsKey(type.getRawClass());
            return deserializer;
        }
    }

    /** Jackson passes a bare JSON value to any constructor that takes one, which would make it the id. */
    private static final class FromObjectsOnly extends ValueInstantiator.Delegating {

        FromObjectsOnly(ValueInstantiator usual) {
            super(usual);
            if (usual.canCreateUsingDelegate() || usual.canCreateUsingArrayDelegate()) {
                throw TokenLimits.ownSerializer(usual.getValueClass());
            }
        }

        @Override
        public Object createFromString(DeserializationContext context, String value) throws IOException {
            return refuse(context);
        }

        @Override
        public Object createFromInt(DeserializationContext context, int value) throws IOException {
            return refuse(context);
        }

        @Override
        public Object createFromLong(DeserializationContext context, long value) throws IOException {
            return refuse(context);
        }

        @Override
        public Object createFromBigInteger(DeserializationContext context, BigInteger value) throws IOException {
            return refuse(context);
        }

        @Override
        public Object createFromDouble(DeserializationContext context, double value) throws IOException {
            return refuse(context);
        }

        @Override
        public Object createFromBigDecimal(DeserializationContext context, BigDecimal value) throws IOException {
            return refuse(context);
        }

        private Object refuse(DeserializationContext context) throws IOException {
            return context.reportInputMismatch(getValueClass(), "Expected an object with a public id");
        }
    }

    private static final class Writer extends JsonSerializer<Object> {
        private final JsonIdCodec codec;

        Writer(JsonIdCodec codec) {
            this.codec = codec;
        }

        @Override
        public void serialize(Object value, JsonGenerator json, SerializerProvider context) throws IOException {
            context.defaultSerializeValue(codec.write(value), json);
        }

        @Override
        public boolean isEmpty(SerializerProvider context, Object value) {
            return ObjectUtils.isEmpty(value);
        }
    }

    private static final class Reader extends JsonDeserializer<Object> {
        private final JsonIdCodec codec;
        private final Class<?> type;

        Reader(JsonIdCodec codec) {
            this.codec = codec;
            this.type = codec.property().shape().type();
        }

        @Override
        public @Nullable Object deserialize(JsonParser json, DeserializationContext context) throws IOException {
            try {
                Object value = codec.read(context.readValue(json, Object.class));
                return value == null ? getNullValue(context) : value;
            } catch (IllegalArgumentException e) {
                return context.reportInputMismatch(type, "%s", e.getMessage());
            }
        }

        @Override
        public @Nullable Object getNullValue(DeserializationContext context) throws JsonMappingException {
            return usual(context).getNullValue(context);
        }

        @Override
        public @Nullable Object getAbsentValue(DeserializationContext context) throws JsonMappingException {
            return usual(context).getAbsentValue(context);
        }

        private JsonDeserializer<Object> usual(DeserializationContext context) throws JsonMappingException {
            return context.findContextualValueDeserializer(context.constructType(type), null);
        }
    }
}
