package dev.idgen.internal.json.jackson;

import com.fasterxml.jackson.annotation.ObjectIdGenerator;
import dev.idgen.internal.json.JsonIdCodec;
import org.jspecify.annotations.Nullable;

/** Gives the references of {@code @JsonIdentityInfo} the form of the id property, in either Jackson. */
@SuppressWarnings("serial")
final class ShownObjectIds extends ObjectIdGenerator<Object> {

    private final ObjectIdGenerator<?> plain;
    private final JsonIdCodec codec;

    ShownObjectIds(ObjectIdGenerator<?> plain, JsonIdCodec codec) {
        this.plain = plain;
        this.codec = codec;
    }

    @Override
    public @Nullable Object generateId(Object bean) {
        return codec.write(plain.generateId(bean));
    }

    @Override
    public Class<?> getScope() {
        return plain.getScope();
    }

    @Override
    public boolean canUseFor(ObjectIdGenerator<?> other) {
        return other instanceof ShownObjectIds shown && plain.canUseFor(shown.plain);
    }

    @Override
    public ObjectIdGenerator<Object> forScope(Class<?> scope) {
        return new ShownObjectIds(plain.forScope(scope), codec);
    }

    @Override
    public ObjectIdGenerator<Object> newForSerialization(Object context) {
        return this;
    }

    @Override
    public IdKey key(Object id) {
        return plain.key(id);
    }
}
