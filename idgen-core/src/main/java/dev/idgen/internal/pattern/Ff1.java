package dev.idgen.internal.pattern;

import static java.nio.charset.StandardCharsets.US_ASCII;

import org.bouncycastle.crypto.fpe.FPEFF1Engine;
import org.bouncycastle.crypto.params.FPEParameters;
import org.bouncycastle.crypto.params.KeyParameter;

/** NIST's FF1 on decimal digits. It is the only class that needs Bouncy Castle. */
final class Ff1 {

    private static final int RADIX = 10;

    private final KeyParameter key;

    Ff1(byte[] key) {
        this.key = new KeyParameter(key);
    }

    String apply(boolean encrypts, String digits, byte[] tweak) {
        byte[] values = digits.getBytes(US_ASCII);
        for (int i = 0; i < values.length; i++) {
            values[i] = (byte) (values[i] - '0');
        }
        FPEFF1Engine engine = new FPEFF1Engine();
        engine.init(encrypts, new FPEParameters(key, RADIX, tweak));
        byte[] result = new byte[values.length];
        engine.processBlock(values, 0, values.length, result, 0);
        for (int i = 0; i < result.length; i++) {
            result[i] = (byte) (result[i] + '0');
        }
        return new String(result, US_ASCII);
    }
}
