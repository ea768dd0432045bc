package dev.idgen.internal.pattern;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.idgen.IdFormat;
import dev.idgen.IdRefusedException;
import java.util.Base64;

/** A keyed permutation of decimal numbers that keeps their length. */
final class Scrambler {

    /** FF1 is not secure on fewer than a million values. */
    private static final int FEWEST_DIGITS = 6;

    private static final int FINGERPRINT_DIGITS = 18;

    private final Ff1 cipher;

    private Scrambler(Ff1 cipher) {
        this.cipher = cipher;
    }

    /** @param path where the generator's settings stand */
    static Scrambler of(String path, String key, Template template) {
        String property = path + ".format.scramble-key";
        if (template.number.leastLength() < FEWEST_DIGITS
                || template.number.digits().encoding() != IdFormat.Encoding.DECIMAL) {
            throw new IdRefusedException(
                    property + " needs a decimal number of at least " + FEWEST_DIGITS + " digits.",
                    "Write {number:" + FEWEST_DIGITS + "} or wider in the pattern, or set format.padding.");
        }
        try {
            return new Scrambler(new Ff1(bytesOf(property, key)));
        } catch (NoClassDefFoundError e) {
            throw new IdRefusedException(
                    property + " needs Bouncy Castle.", "Add the dependency org.bouncycastle:bcprov-jdk18on.", e);
        }
    }

    private static byte[] bytesOf(String property, String key) {
        String text = key.strip().replace('-', '+').replace('_', '/');
        byte[] bytes = text.matches("[A-Za-z0-9+/]{22}(==)?|[A-Za-z0-9+/]{43}=?")
                ? Base64.getDecoder().decode(text)
                : new byte[0];
        if (bytes.length == 0) {
            // The value stays out of the message.
            throw new IdRefusedException(
                    property + " is not 16 or 32 bytes in Base64.", "Make one with: openssl rand -base64 32");
        }
        return bytes;
    }

    String scramble(String digits, String tweak) {
        return cipher.apply(true, digits, tweak.getBytes(UTF_8));
    }

    String unscramble(String digits, String tweak) {
        return cipher.apply(false, digits, tweak.getBytes(UTF_8));
    }

    /** Tells keys apart, and gives nothing away about one. */
    String fingerprint() {
        return scramble("0".repeat(FINGERPRINT_DIGITS), "fingerprint");
    }
}
