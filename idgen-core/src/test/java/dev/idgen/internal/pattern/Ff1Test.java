package dev.idgen.internal.pattern;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Ff1Test {

    /** Samples 1, 2, 7 and 8 of NIST's examples for FF1: all those with decimal digits and a key of 16 or 32 bytes. */
    @ParameterizedTest
    @CsvSource({
        "2B7E151628AED2A6ABF7158809CF4F3C, '', 2433477484",
        "2B7E151628AED2A6ABF7158809CF4F3C, 39383736353433323130, 6124200773",
        "2B7E151628AED2A6ABF7158809CF4F3CEF4359D8D580AA4F7F036D6F04FC6A94, '', 6657667009",
        "2B7E151628AED2A6ABF7158809CF4F3CEF4359D8D580AA4F7F036D6F04FC6A94, 39383736353433323130, 1001623463"
    })
    void itGivesNistsSampleValues(String key, String tweak, String scrambled) {
        Ff1 cipher = new Ff1(HexFormat.of().parseHex(key));

        assertThat(cipher.apply(true, "0123456789", HexFormat.of().parseHex(tweak)))
                .isEqualTo(scrambled);
        assertThat(cipher.apply(false, scrambled, HexFormat.of().parseHex(tweak)))
                .isEqualTo("0123456789");
    }
}
