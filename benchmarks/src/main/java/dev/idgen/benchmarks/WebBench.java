package dev.idgen.benchmarks;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.idgen.DistributedId;
import dev.idgen.PublicIds;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Base64;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.runner.RunnerException;
import org.springframework.context.ConfigurableApplicationContext;
import tools.jackson.databind.json.JsonMapper;

public class WebBench extends Contestants {

    record Wide(@DistributedId long id, long views) {}

    record ByHand(
            @JsonFormat(shape = JsonFormat.Shape.STRING) long id, long views) {}

    private final byte[] key = new byte[32];
    private final ConfigurableApplicationContext app = idgen(
            "idgen.strategy=snowflake",
            "idgen.public-ids.keys=" + Base64.getEncoder().encodeToString(randomize(key)));
    private final JsonMapper json = app.getBean(JsonMapper.class);
    private final PublicIds publicIds = app.getBean(PublicIds.class);
    private final Cipher aes;
    private long id = 1L << 57;

    @SuppressWarnings("InsecureCryptoUsage") // ECB on a single block is the bare cipher.
    public WebBench() {
        try {
            aes = Cipher.getInstance("AES/ECB/NoPadding");
            aes.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static byte[] randomize(byte[] bytes) {
        new SecureRandom().nextBytes(bytes);
        return bytes;
    }

    static void compare(Report report) throws RunnerException {
        Jmh run = Jmh.run(report, WebBench.class, "wideJson|byHand|token|bareCipher", 1);
        report.rates(
                "JSON with a wide id", run.rate("wideJson"), "the limit: `@JsonFormat` by hand", run.rate("byHand"), 0);
        report.rates(
                "A public id, there and back",
                run.rate("token"),
                "the limit: AES and Base64, twice",
                run.rate("bareCipher"),
                0);
    }

    @Benchmark
    public String wideJson() {
        return json.writeValueAsString(new Wide(++id, 7));
    }

    @Benchmark
    public String byHand() {
        return json.writeValueAsString(new ByHand(++id, 7));
    }

    @Benchmark
    public long token() {
        return publicIds.decode("order", publicIds.encode("order", ++id));
    }

    @Benchmark
    public byte[] bareCipher() {
        String text = Base64.getUrlEncoder().encodeToString(aes.update(key, 0, 16));
        return aes.update(Base64.getUrlDecoder().decode(text));
    }
}
