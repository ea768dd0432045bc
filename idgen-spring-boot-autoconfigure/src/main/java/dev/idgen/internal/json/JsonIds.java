package dev.idgen.internal.json;

import dev.idgen.DistributedId;
import dev.idgen.InvalidPublicIdException;
import dev.idgen.PublicId;
import dev.idgen.PublicIds;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides which properties are JSON strings, for all serializers. Each asks once for a property, so values and timing
 * play no part.
 */
public final class JsonIds {

    /** Parsing takes quadratic time, so a request may not choose the length. */
    private static final int MOST_DIGITS = 80;

    private final WideIds wide;
    private final Supplier<PublicIds> publicIds;

    public JsonIds(WideIds wide, Supplier<PublicIds> publicIds) {
        this.wide = wide;
        this.publicIds = publicIds;
    }

    /**
     * Returns null for a property that is left to the serializer.
     *
     * @param property its owner is the class that is written, since entities that inherit one id property may have
     *     different generators
     * @param customized whether the application says how this serializer writes it, which only a token overrides
     */
    public @Nullable JsonIdCodec codecOf(JsonProperty property, boolean customized) {
        PublicId publicId = property.publicId();
        if (publicId != null) {
            return tokens(property, publicId.value());
        }
        return !customized && isWide(property) ? decimals(property) : null;
    }

    public boolean isWide(JsonProperty property) {
        DistributedId id = property.distributedId();
        return property.shape().canBeWide()
                && (id != null ? wide.generator(id.value()) : wide.takenOver(property.owner(), property.name()));
    }

    /** Whether a serializer has anything to change in a class. */
    public boolean concerns(Class<?> type) {
        return JavaBean.of(type).properties().stream()
                .anyMatch(property -> property.publicId() != null || isWide(property));
    }

    /** Reads a string or a number, but none with a fraction or an exponent, which may have been rounded. */
    private static JsonIdCodec decimals(JsonProperty property) {
        return new JsonIdCodec(
                property,
                id -> id instanceof BigDecimal decimal
                        ? decimal.stripTrailingZeros().toPlainString()
                        : id.toString(),
                json -> {
                    String digits = json.toString();
                    if (digits.length() > MOST_DIGITS) {
                        throw new IllegalArgumentException("Too long for an id");
                    }
                    return digits.isEmpty() ? null : new BigInteger(digits);
                });
    }

    private JsonIdCodec tokens(JsonProperty property, String kind) {
        TokenLimits.require(property);
        PublicIds cipher = publicIds.get();
        return new JsonIdCodec(property, id -> cipher.encode(kind, exactly(id)), json -> {
            if (json instanceof String token) {
                return cipher.decode(kind, token);
            }
            throw new InvalidPublicIdException(kind);
        });
    }

    /** Throws for a number that a token cannot hold, which would otherwise get another id's token. */
    public static long exactly(Number id) {
        return id instanceof Long plain ? plain : new BigDecimal(id.toString()).longValueExact();
    }
}
