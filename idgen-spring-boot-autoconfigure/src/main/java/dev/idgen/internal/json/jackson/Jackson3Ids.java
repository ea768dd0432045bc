package dev.idgen.internal.json.jackson;

import dev.idgen.internal.json.IdShape;
import dev.idgen.internal.json.JavaBean;
import dev.idgen.internal.json.JsonIdCodec;
import dev.idgen.internal.json.JsonIds;
import dev.idgen.internal.json.TokenLimits;
import dev.idgen.internal.json.jackson.JacksonRules.Accessor;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ObjectUtils;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.KeyDeserializer;
import tools.jackson.databind.PropertyName;
import tools.jackson.databind.SerializationConfig;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.annotation.JsonSerialize;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.deser.BeanDeserializerBuilder;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.deser.ValueInstantiator;
import tools.jackson.databind.deser.impl.ObjectIdReader;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedClass;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.introspect.AnnotatedMethod;
import tools.jackson.databind.introspect.AnnotatedParameter;
import tools.jackson.databind.introspect.NopAnnotationIntrospector;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.ser.BeanPropertyWriter;
import tools.jackson.databind.ser.BeanSerializerBuilder;
import tools.jackson.databind.ser.ValueSerializerModifier;
import tools.jackson.databind.ser.impl.ObjectIdWriter;

/** Applies {@link JsonIds} to Jackson 3. */
@SuppressWarnings("serial")
public final class Jackson3Ids extends SimpleModule {

    private final JsonIds ids;

    public Jackson3Ids(JsonIds ids) {
        super("idgen");
        this.ids = ids;
    }

    @Override
    public void setupModule(SetupContext context) {
        JacksonRules rules = new JacksonRules(ids);
        context.insertAnnotationIntrospector(new Annotations(rules));
        context.addSerializerModifier(new Writing(rules));
        context.addDeserializerModifier(new Reading(rules));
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
        public @Nullable Object findSerializer(MapperConfig<?> config, Annotated annotated) {
            JsonIdCodec codec = codecOf(annotated);
            return codec == null ? null : new Writer(codec);
        }

        @Override
        public @Nullable Object findDeserializer(MapperConfig<?> config, Annotated annotated) {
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

    private static final class Writing extends ValueSerializerModifier {
        private final JacksonRules rules;

        Writing(JacksonRules rules) {
            this.rules = rules;
        }

        @Override
        public List<BeanPropertyWriter> changeProperties(
                SerializationConfig config, BeanDescription.Supplier bean, List<BeanPropertyWriter> writers) {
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
                SerializationConfig config, BeanDescription.Supplier bean, BeanSerializerBuilder builder) {
            ObjectIdWriter plain = builder.getObjectIdWriter();
            // An identity that is one of the properties has no name of its own.
            if (plain == null || plain.propertyName != null) {
                return builder;
            }
            String name = bean.get().getObjectIdInfo().getPropertyName().getSimpleName();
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
        public ValueSerializer<?> modifySerializer(
                SerializationConfig config, BeanDescription.Supplier bean, ValueSerializer<?> serializer) {
            rules.checkSerializer(bean.getBeanClass());
            return serializer;
        }

        @Override
        public ValueSerializer<?> modifyKeySerializer(
                SerializationConfig config,
                JavaType type,
                BeanDescription.Supplier bean,
                ValueSerializer<?> serializer) {
            TokenLimits.requireAsKey(type.getRawClass());
            return serializer;
        }
    }

    private static final class Reading extends ValueDeserializerModifier {
        private final JacksonRules rules;

        Reading(JacksonRules rules) {
            this.rules = rules;
        }

        @Override
        public BeanDeserializerBuilder updateBuilder(
                DeserializationConfig config, BeanDescription.Supplier bean, BeanDeserializerBuilder builder) {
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
        public ValueDeserializer<?> modifyDeserializer(
                DeserializationConfig config, BeanDescription.Supplier bean, ValueDeserializer<?> deserializer) {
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
        public ValueInstantiator createContextual(DeserializationContext context, BeanDescription.Supplier bean) {
            return new FromObjectsOnly(delegate().createContextual(context, bean));
        }

        @Override
        public Object createFromString(DeserializationContext context, String value) {
            return refuse(context);
        }

        @Override
        public Object createFromInt(DeserializationContext context, int value) {
            return refuse(context);
        }

        @Override
        public Object createFromLong(DeserializationContext context, long value) {
            return refuse(context);
        }

        @Override
        public Object createFromBigInteger(DeserializationContext context, BigInteger value) {
            return refuse(context);
        }

        @Override
        public Object createFromDouble(DeserializationContext context, double value) {
            return refuse(context);
        }

        @Override
        public Object createFromBigDecimal(DeserializationContext context, BigDecimal value) {
            return refuse(context);
        }

        private Object refuse(DeserializationContext context) {
            return context.reportInputMismatch(getValueClass(), "Expected an object with a public id");
        }
    }

    private static final class Writer extends ValueSerializer<Object> {
        private final JsonIdCodec codec;

        Writer(JsonIdCodec codec) {
            this.codec = codec;
        }

        @Override
        public void serialize(Object value, JsonGenerator json, SerializationContext context) {
            context.writeValue(json, codec.write(value));
        }

        @Override
        public boolean isEmpty(SerializationContext context, Object value) {
            return ObjectUtils.isEmpty(value);
        }
    }

    private static final class Reader extends ValueDeserializer<Object> {
        private final JsonIdCodec codec;
        private final Class<?> type;

        Reader(JsonIdCodec codec) {
            this.codec = codec;
            this.type = codec.property().shape().type();
        }

        @Override
        public @Nullable Object deserialize(JsonParser json, DeserializationContext context) {
            try {
                Object value = codec.read(context.readValue(json, Object.class));
                return value == null ? getNullValue(context) : value;
            } catch (IllegalArgumentException e) {
                return context.reportInputMismatch(type, "%s", e.getMessage());
            }
        }

        @Override
        public @Nullable Object getNullValue(DeserializationContext context) {
            return usual(context).getNullValue(context);
        }

        @Override
        public @Nullable Object getAbsentValue(DeserializationContext context) {
            return usual(context).getAbsentValue(context);
        }

        private ValueDeserializer<Object> usual(DeserializationContext context) {
            return context.findContextualValueDeserializer(context.constructType(type), null);
        }
    }
}
