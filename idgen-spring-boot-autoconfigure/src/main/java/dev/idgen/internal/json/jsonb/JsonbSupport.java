package dev.idgen.internal.json.jsonb;

import dev.idgen.internal.json.JsonIds;
import dev.idgen.internal.json.SerializerSupport;
import jakarta.json.bind.Jsonb;
import java.util.function.Supplier;
import org.springframework.http.converter.json.JsonbHttpMessageConverter;

/** Wraps each {@code Jsonb} in a {@link JsonbIds}. */
public final class JsonbSupport extends SerializerSupport {

    private final Supplier<JsonIds> ids;

    public JsonbSupport(Supplier<JsonIds> ids) {
        this.ids = ids;
    }

    @Override
    protected Object adoptBean(Object bean) {
        return bean instanceof Jsonb jsonb ? JsonbIds.around(jsonb, ids) : bean;
    }

    @Override
    protected void adoptConverter(Object converter) {
        if (converter instanceof JsonbHttpMessageConverter jsonb) {
            jsonb.setJsonb(JsonbIds.around(jsonb.getJsonb(), ids));
        }
    }
}
