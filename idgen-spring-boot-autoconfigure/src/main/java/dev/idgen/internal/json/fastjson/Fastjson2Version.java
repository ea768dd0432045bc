package dev.idgen.internal.json.fastjson;

import dev.idgen.IdRefusedException;
import java.util.function.Supplier;

/** An older fastjson2 lacks methods that idgen needs, which matters only once it meets an id. */
final class Fastjson2Version {

    private Fastjson2Version() {}

    static <T> T linking(Class<?> type, Supplier<T> codec) {
        try {
            return codec.get();
        } catch (NoSuchMethodError | NoSuchFieldError e) {
            throw new IdRefusedException(
                    type.getSimpleName()
                            + " has a wide id or @PublicId, which idgen cannot protect in this version of fastjson2.",
                    "Use fastjson2 2.0.43 or later.",
                    e);
        }
    }
}
