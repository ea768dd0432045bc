package dev.idgen.internal.json.gson;

import com.google.gson.Gson;
import com.google.gson.TypeAdapter;
import com.google.gson.TypeAdapterFactory;
import com.google.gson.reflect.TypeToken;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import dev.idgen.internal.json.JavaBean;
import dev.idgen.internal.json.TokenLimits;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;

/** Comes before the application's adapters, and refuses a public id that would never get to {@link GsonIds}. */
record GsonGuard(GsonIds adapters) implements TypeAdapterFactory {

    @Override
    public <T> @Nullable TypeAdapter<T> create(Gson gson, TypeToken<T> token) {
        Class<?> type = token.getRawType();
        if (Map.class.isAssignableFrom(type)) {
            Class<?> key = ResolvableType.forType(token.getType())
                    .asMap()
                    .getGeneric(0)
                    .toClass();
            TokenLimits.requireAsKey(key);
            return key == Object.class || key.isInterface() ? checkingKeys(gson.getDelegateAdapter(this, token)) : null;
        }
        if (!JavaBean.isBean(type)
                || Modifier.isAbstract(type.getModifiers())
                || !JavaBean.of(type).hasPublicIds()) {
            return null;
        }
        TypeAdapter<T> next = gson.getDelegateAdapter(this, token);
        if (!adapters.servedIn(gson).contains(type)) {
            throw TokenLimits.ownSerializer(type);
        }
        return next;
    }

    private static <T> TypeAdapter<T> checkingKeys(TypeAdapter<T> maps) {
        return new TypeAdapter<>() {
            @Override
            public void write(JsonWriter json, T value) throws IOException {
                if (value instanceof Map<?, ?> map) {
                    for (Object key : map.keySet()) {
                        if (key != null && !(key instanceof String)) {
                            TokenLimits.requireAsKey(key.getClass());
                        }
                    }
                }
                maps.write(json, value);
            }

            @Override
            public T read(JsonReader json) throws IOException {
                return maps.read(json);
            }
        };
    }
}
