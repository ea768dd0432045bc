package dev.idgen.internal.jackson;

import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;

/**
 * Jackson uses these only in a mapper that lacks idgen's module, which would show and accept plain ids. They fail when
 * they are used, not when they are made, because Spring asks mappers that it never uses whether they know a type.
 */
public final class MissingModule {

    private MissingModule() {}

    private static IllegalStateException failure() {
        return new IllegalStateException("A @PublicId property has reached a Jackson mapper that lacks idgen's module."
                + " Build the mapper with Spring Boot's builder, or add the bean idgenJackson2Module or"
                + " idgenJackson3Module to it.");
    }

    public static final class Writer2 extends JsonSerializer<Object> {
        @Override
        public void serialize(Object id, com.fasterxml.jackson.core.JsonGenerator json, SerializerProvider context) {
            throw failure();
        }
    }

    public static final class Reader2 extends JsonDeserializer<Object> {
        @Override
        public Object deserialize(
                com.fasterxml.jackson.core.JsonParser json,
                com.fasterxml.jackson.databind.DeserializationContext context) {
            throw failure();
        }
    }

    public static final class Writer3 extends ValueSerializer<Object> {
        @Override
        public void serialize(Object id, tools.jackson.core.JsonGenerator json, SerializationContext context) {
            throw failure();
        }
    }

    public static final class Reader3 extends ValueDeserializer<Object> {
        @Override
        public Object deserialize(
                tools.jackson.core.JsonParser json, tools.jackson.databind.DeserializationContext context) {
            throw failure();
        }
    }
}
