package dev.idgen;

import java.util.Locale;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Writes an id as text and reads it back. A generator with a {@code format.pattern} has a format of its own kind, whose
 * prefix is empty and whose padding is the least width of its number.
 */
public class IdFormat {

    /** Decimal, with no prefix or padding. */
    public static final IdFormat PLAIN = new IdFormat("", 0, Encoding.DECIMAL);

    private static final int MAX_TEXT = 256;

    /** The digits are in ASCII order, so ids of one length sort as their numbers do. */
    public enum Encoding {
        DECIMAL("0123456789"),
        /** Case matters, so a column that holds these ids needs a case-sensitive collation. */
        BASE62("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"),
        /** Crockford's alphabet. Reading ignores case and dashes, and takes O for 0, and I and L for 1. */
        BASE32("0123456789ABCDEFGHJKMNPQRSTVWXYZ");

        private final String digits;

        Encoding(String digits) {
            this.digits = digits;
        }

        private String write(long id) {
            if (this == DECIMAL) {
                return Long.toString(id);
            }
            char[] text = new char[13];
            int start = text.length;
            long rest = id;
            do {
                // Constant divisors compile to a multiplication or a shift.
                long quotient = this == BASE62 ? rest / 62 : rest / 32;
                text[--start] = digits.charAt((int) (rest - quotient * digits.length()));
                rest = quotient;
            } while (rest > 0);
            return new String(text, start, text.length - start);
        }

        private OptionalLong read(String text) {
            String number = this != BASE32
                    ? text
                    : text.toUpperCase(Locale.ROOT)
                            .replace("-", "")
                            .replace('O', '0')
                            .replace('I', '1')
                            .replace('L', '1');
            long id = 0;
            for (int i = 0; i < number.length(); i++) {
                int digit = digits.indexOf(number.charAt(i));
                if (digit < 0 || id > (Long.MAX_VALUE - digit) / digits.length()) {
                    return OptionalLong.empty();
                }
                id = id * digits.length() + digit;
            }
            return number.isEmpty() ? OptionalLong.empty() : OptionalLong.of(id);
        }
    }

    private final String prefix;
    private final int padding;
    private final Encoding encoding;

    /**
     * @param prefix the text in front of the number
     * @param padding the least number of digits, filled with zeros on the left
     * @param encoding the digits that the number is written in
     */
    public IdFormat(String prefix, int padding, Encoding encoding) {
        this.prefix = Objects.requireNonNull(prefix, "prefix");
        this.padding = padding;
        this.encoding = Objects.requireNonNull(encoding, "encoding");
    }

    public final String prefix() {
        return prefix;
    }

    public final int padding() {
        return padding;
    }

    public final Encoding encoding() {
        return encoding;
    }

    public String format(long id) {
        if (id < 0) {
            throw new IllegalArgumentException("An id is never negative, but this one is " + id);
        }
        if (padding == 0 && encoding == Encoding.DECIMAL) {
            return prefix + id;
        }
        String number = encoding.write(id);
        return prefix + "0".repeat(Math.max(0, padding - number.length())) + number;
    }

    /** Returns the id in the text, or throws {@link IllegalArgumentException} if the text is not in this format. */
    public long parse(String text) {
        return tryParse(text)
                .orElseThrow(() -> new IllegalArgumentException("Not an id: expected the prefix '" + prefix + "' and a "
                        + encoding.name().toLowerCase(Locale.ROOT) + " number below 2^63"));
    }

    /** Returns the id in the text, or nothing if the text is not in this format. */
    public OptionalLong tryParse(String text) {
        return text.length() <= MAX_TEXT && text.startsWith(prefix)
                ? encoding.read(text.substring(prefix.length()))
                : OptionalLong.empty();
    }

    /** Formats are equal if they describe themselves alike. */
    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof IdFormat format && toString().equals(format.toString());
    }

    @Override
    public final int hashCode() {
        return toString().hashCode();
    }

    @Override
    public String toString() {
        return "IdFormat[prefix=" + prefix + ", padding=" + padding + ", encoding=" + encoding + "]";
    }
}
