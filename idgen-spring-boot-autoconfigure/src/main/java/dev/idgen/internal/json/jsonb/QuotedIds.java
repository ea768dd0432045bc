package dev.idgen.internal.json.jsonb;

import dev.idgen.internal.json.JavaBean;
import dev.idgen.internal.json.JsonIdCodec;
import dev.idgen.internal.json.JsonIds;
import dev.idgen.internal.json.JsonProperty;
import dev.idgen.internal.json.TokenLimits;
import jakarta.json.JsonArray;
import jakarta.json.JsonArrayBuilder;
import jakarta.json.JsonException;
import jakarta.json.JsonNumber;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonReader;
import jakarta.json.JsonStructure;
import jakarta.json.JsonValue;
import jakarta.json.spi.JsonProvider;
import java.io.StringReader;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Walks a JSON text beside the object that it was written from, and turns the wide ids into strings. */
final class QuotedIds {

    private final JsonProvider json = JsonProvider.provider();
    private final Supplier<JsonIds> ids;
    private final Map<List<?>, Optional<JsonIdCodec>> codecs = new ConcurrentHashMap<>();

    QuotedIds(Supplier<JsonIds> ids) {
        this.ids = ids;
    }

    /** Returns the text as it is if it has no wide id. */
    String in(String text, @Nullable Object value) {
        JsonValue tree;
        try (JsonReader reader = json.createReader(new StringReader(text))) {
            tree = reader.readValue();
        } catch (JsonException otherEncoding) {
            return text;
        }
        JsonValue changed = walk(tree, value);
        return changed.equals(tree) ? text : changed.toString();
    }

    private JsonValue walk(JsonValue tree, @Nullable Object value) {
        if (value instanceof Optional<?> optional) {
            return walk(tree, optional.orElse(null));
        }
        if (tree instanceof JsonArray array) {
            Iterator<?> values = value instanceof Object[] many
                    ? Arrays.asList(many).iterator()
                    : value instanceof Iterable<?> many ? many.iterator() : Collections.emptyIterator();
            JsonArrayBuilder changed = json.createArrayBuilder();
            array.forEach(element -> changed.add(walk(element, values.hasNext() ? values.next() : null)));
            return changed.build();
        }
        if (!(tree instanceof JsonObject object) || value == null) {
            return tree;
        }
        JsonObjectBuilder changed = json.createObjectBuilder();
        if (value instanceof Map<?, ?> map) {
            Map<String, Object> byName = new HashMap<>();
            map.forEach((key, entry) -> {
                TokenLimits.requireAsKey(key == null ? Object.class : key.getClass());
                byName.put(String.valueOf(key), entry);
            });
            object.forEach((name, member) -> changed.add(name, walk(member, byName.get(name))));
        } else {
            object.forEach((name, member) -> changed.add(name, property(value, name, member)));
        }
        return changed.build();
    }

    private JsonValue property(Object owner, String name, JsonValue member) {
        JavaBean bean = JavaBean.of(owner.getClass());
        JsonProperty property = bean.called(name);
        if (property == null) {
            return member;
        }
        Optional<JsonIdCodec> codec = codecs.computeIfAbsent(
                List.of(owner.getClass(), property.name()),
                unused -> Optional.ofNullable(ids.get()
                        .codecOf(
                                property,
                                property.has("JsonbTypeSerializer", "JsonbTypeAdapter", "JsonbNumberFormat"))));
        if (codec.isPresent()) {
            return quote(member, codec.get());
        }
        return member instanceof JsonStructure ? walk(member, bean.valueOf(property, owner)) : member;
    }

    private JsonValue quote(JsonValue member, JsonIdCodec codec) {
        if (member instanceof JsonArray array) {
            JsonArrayBuilder changed = json.createArrayBuilder();
            array.forEach(element -> changed.add(quote(element, codec)));
            return changed.build();
        }
        return member instanceof JsonNumber number
                ? json.createValue(String.valueOf(codec.write(number.bigDecimalValue())))
                : member;
    }
}
