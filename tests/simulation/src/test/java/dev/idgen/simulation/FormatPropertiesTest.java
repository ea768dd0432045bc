package dev.idgen.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.IdFormat;
import java.math.BigInteger;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Seeded, so a failure repeats. */
class FormatPropertiesTest {
    private final SplittableRandom random = new SplittableRandom(1);

    private LongStream ids() {
        return LongStream.concat(
                LongStream.of(0, 1, Long.MAX_VALUE),
                LongStream.generate(() -> random.nextLong() >>> random.nextInt(1, 64))
                        .limit(20_000));
    }

    private String text(String alphabet, int longest) {
        return random.ints(random.nextInt(longest + 1), 0, alphabet.length())
                .map(alphabet::charAt)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }

    @ParameterizedTest
    @EnumSource
    void parsingGivesBackTheIdUnderAnyPrefixAndPadding(IdFormat.Encoding encoding) {
        ids().forEach(id -> {
            IdFormat format = new IdFormat(text("ORD-01 %{$\\é订", 64), random.nextInt(65), encoding);
            String text = format.format(id);
            assertThat(text)
                    .startsWith(format.prefix())
                    .hasSizeGreaterThanOrEqualTo(format.prefix().length() + format.padding());
            assertThat(format.parse(text)).as(text).isEqualTo(id);
        });
    }

    @ParameterizedTest
    @EnumSource
    void paddedTextSortsAsItsNumbersDo(IdFormat.Encoding encoding) {
        assertThat(ids().sorted()
                        .mapToObj(new IdFormat("A", 19, encoding)::format)
                        .toList())
                .isSorted();
    }

    @Test
    void base32ForgivesCaseDashesAndLookAlikes() {
        IdFormat format = new IdFormat("", 0, IdFormat.Encoding.BASE32);
        ids().forEach(id -> {
            String typed = String.join("-", format.format(id).split(""))
                    .replace('0', 'O')
                    .replace('1', random.nextBoolean() ? 'I' : 'L')
                    .toLowerCase(Locale.ROOT);
            assertThat(format.parse(typed)).as(typed).isEqualTo(id);
        });
    }

    @ParameterizedTest
    @CsvSource({
        "DECIMAL, 0123456789",
        "BASE32, 0123456789ABCDEFGHJKMNPQRSTVWXYZ",
        "BASE62, 0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
    })
    void anyTextReadsAsItsExactValueOrNotAtAll(IdFormat.Encoding encoding, String digits) {
        IdFormat format = new IdFormat("", 0, encoding);
        BigInteger radix = BigInteger.valueOf(digits.length());
        for (int i = 0; i < 50_000; i++) {
            String text = text(random.nextBoolean() ? digits : digits + "+ .\0٣", 21);
            BigInteger value = text.chars()
                    .mapToObj(digit -> BigInteger.valueOf(digits.indexOf(digit)))
                    .reduce(BigInteger.ZERO, (sum, digit) -> sum.multiply(radix).add(digit));
            boolean valid = text.matches("[" + digits + "]+") && value.bitLength() < 64;
            assertThat(format.tryParse(text))
                    .as(text)
                    .isEqualTo(valid ? OptionalLong.of(value.longValue()) : OptionalLong.empty());
        }
    }
}
