package dev.idgen.internal.json;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.core.convert.ConversionException;

/** How the ids of one property become JSON strings, and come back. */
public final class JsonIdCodec {

    private final JsonProperty property;
    private final Function<Number, String> encode;
    private final Function<Object, @Nullable Object> decode;

    /** @param decode turns a JSON string or number into a number */
    JsonIdCodec(JsonProperty property, Function<Number, String> encode, Function<Object, @Nullable Object> decode) {
        this.property = property;
        this.encode = encode;
        this.decode = decode;
    }

    public JsonProperty property() {
        return property;
    }

    /** Returns a string, or a list of them. */
    public @Nullable Object write(@Nullable Object value) {
        return IdShape.map(value, id -> encode.apply((Number) id));
    }

    /**
     * Returns a value of the property's type.
     *
     * @param json a string or a number, or a list of them
     * @throws IllegalArgumentException for what is no id
     */
    public @Nullable Object read(@Nullable Object json) {
        try {
            return property.shape().fill(IdShape.map(json, decode));
        } catch (ConversionException e) {
            throw new IllegalArgumentException("The id does not fit into " + property, e);
        }
    }

    /** Like {@link #read}, but returns a number or a list of them, for a serializer that builds the value itself. */
    public @Nullable Object readNumbers(@Nullable Object json) {
        return IdShape.map(read(json), id -> id);
    }
}
