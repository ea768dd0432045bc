package dev.idgen.internal.json.gson;

import com.google.gson.FieldNamingStrategy;
import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonSyntaxException;
import com.google.gson.TypeAdapter;
import com.google.gson.TypeAdapterFactory;
import com.google.gson.annotations.SerializedName;
import com.google.gson.reflect.TypeToken;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import dev.idgen.IdRefusedException;
import dev.idgen.internal.json.JavaBean;
import dev.idgen.internal.json.JsonIdCodec;
import dev.idgen.internal.json.JsonIds;
import dev.idgen.internal.json.JsonProperty;
import dev.idgen.internal.json.TokenLimits;
import java.io.IOException;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** Gson has no hook for a field, so this changes the ids in the tree that Gson's own adapter writes or reads. */
final class GsonIds implements TypeAdapterFactory {

    /** @param names the first is written, and all are read */
    private record Id(Field field, List<String> names, JsonIdCodec codec) {}

    private final Supplier<JsonIds> ids;
    private final Map<Gson, Set<Class<?>>> served = Collections.synchronizedMap(new WeakHashMap<>());

    GsonIds(Supplier<JsonIds> ids) {
        this.ids = ids;
    }

    /** A Gson shares its factories with its copies. */
    Set<Class<?>> servedIn(Gson gson) {
        return served.computeIfAbsent(gson, unused -> ConcurrentHashMap.newKeySet());
    }

    @Override
    public <T> @Nullable TypeAdapter<T> create(Gson gson, TypeToken<T> token) {
        Class<?> type = token.getRawType();
        if (!JavaBean.isBean(type) || type.isInterface() || !ids.get().concerns(type)) {
            return null;
        }
        TokenLimits.require(type);
        TypeAdapter<T> plain = gson.getDelegateAdapter(this, token);
        if (!plain.getClass().getName().contains(".ReflectiveTypeAdapterFactory$")) {
            if (plain instanceof Adapter) {
                servedIn(gson).add(type);
            }
            return plain;
        }
        List<Id> found = new ArrayList<>();
        for (JsonProperty property : JavaBean.of(type).properties()) {
            Field field = JavaBean.of(type).fieldOf(property);
            JsonIdCodec codec = ids.get().codecOf(property, property.has("JsonAdapter"));
            if (codec != null && field != null) {
                ReflectionUtils.makeAccessible(field);
                found.add(new Id(field, namesOf(field, gson.fieldNamingStrategy()), codec));
            } else if (property.publicId() != null) {
                throw new IdRefusedException(
                        property + " has @PublicId but no field of that name, and Gson writes only fields.",
                        "Put @PublicId on the field that holds the id.");
            }
        }
        servedIn(gson).add(type);
        return new Adapter<>(gson, plain, found);
    }

    private static List<String> namesOf(Field field, FieldNamingStrategy strategy) {
        SerializedName given = field.getAnnotation(SerializedName.class);
        List<String> names = new ArrayList<>();
        names.add(given != null ? given.value() : strategy.translateName(field));
        if (given != null) {
            names.addAll(List.of(given.alternate()));
        } else if (ClassUtils.hasMethod(FieldNamingStrategy.class, "alternateNames", Field.class)) {
            names.addAll(strategy.alternateNames(field));
        }
        return names;
    }

    private static final class Adapter<T> extends TypeAdapter<T> {

        /** Unaffected by the application's adapters and its policy for numbers. */
        private static final Gson TREES = new Gson();

        private final TypeAdapter<JsonElement> trees;
        private final TypeAdapter<T> plain;
        private final List<Id> ids;

        Adapter(Gson gson, TypeAdapter<T> plain, List<Id> ids) {
            this.trees = gson.getAdapter(JsonElement.class);
            this.plain = plain;
            this.ids = ids;
        }

        @Override
        public void write(JsonWriter json, T bean) throws IOException {
            JsonElement tree = plain.toJsonTree(bean);
            for (Id id : ids) {
                if (tree instanceof JsonObject object && object.has(id.names().get(0))) {
                    Object shown = id.codec().write(ReflectionUtils.getField(id.field(), bean));
                    object.add(id.names().get(0), TREES.toJsonTree(shown));
                }
            }
            trees.write(json, tree);
        }

        @Override
        public T read(JsonReader json) throws IOException {
            JsonElement tree = trees.read(json);
            if (tree instanceof JsonObject object) {
                for (Id id : ids) {
                    id.names().stream()
                            .filter(object::has)
                            .forEach(name -> object.add(name, decode(id.codec(), object.get(name))));
                }
            }
            return plain.fromJsonTree(tree);
        }

        private static JsonElement decode(JsonIdCodec codec, JsonElement json) {
            try {
                return TREES.toJsonTree(codec.readNumbers(valueOf(json)));
            } catch (IllegalArgumentException e) {
                throw new JsonSyntaxException(e.getMessage(), e);
            }
        }

        /** A number stays an element, which keeps its digits. */
        private static @Nullable Object valueOf(JsonElement json) {
            if (json.isJsonArray()) {
                List<@Nullable Object> values = new ArrayList<>();
                json.getAsJsonArray().forEach(element -> values.add(valueOf(element)));
                return values;
            }
            boolean isString =
                    json.isJsonPrimitive() && json.getAsJsonPrimitive().isString();
            return json.isJsonNull() ? null : isString ? json.getAsString() : json;
        }
    }
}
