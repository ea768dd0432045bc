package dev.idgen.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.DistributedId;
import dev.idgen.IdGenerationException;
import dev.idgen.servers.Engine;
import dev.idgen.snowflake.SnowflakeLayout;
import dev.idgen.tests.Entities.Purchase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.io.IOException;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.core.io.ByteArrayResource;

@ExtendWith(OutputCaptureExtension.class)
class SettingsTest {

    private final App.Builder app = App.on(Engine.H2.newDatabase());

    private App.Builder withYaml(String yaml) throws IOException {
        new YamlPropertySourceLoader()
                .load("yaml", new ByteArrayResource(yaml.getBytes(UTF_8)))
                .forEach(app.environment().getPropertySources()::addLast);
        return app;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            strategy: snowfake                                   | idgen.strategy                        | snowflake
            stratgy: snowflake                                   | idgen.stratgy                         | strategy, timeout
            segment: { stepp: 5 }                                | idgen.segment.stepp                   | step, max-step
            segment: 5                                           | idgen.segment                         | step, max-step
            generators: { a: { prefix: X } }                     | idgen.generators.a.prefix             | format
            generators: { a: { segment: { step: 0 } } }          | idgen.generators.a.segment.step       | from 1 to
            generators: { a: { strategy: redis-daily } }         | idgen.generators.a.daily.zone         | Asia/Shanghai
            segment: { step: 0 }                                 | idgen.segment.step                    | from 1 to
            segment: { max-step: 10 }                            | idgen.segment.max-step                | from 1000 to
            timeout: 3                                           | idgen.timeout                         | with its unit
            format: { prefix: NO }                               | idgen.format.prefix                   | in quotes
            'strategy: segment-daily, daily: { zone: Mars }'     | idgen.daily.zone                      | Asia/Shanghai
            'strategy: segment-daily, daily: { digits: 12 }'     | idgen.daily.digits                    | from 1 to 11
            snowflake: { layout: 41/10/13 }                      | idgen.snowflake.layout                | add up to 63
            snowflake: { worker-id: -1 }                         | idgen.snowflake.worker-id             | from 0 to 1023
            snowflake: { worker-id: 1024 }                       | idgen.snowflake.worker-id             | from 0 to 1023
            'snowflake: { worker-id: 32, datacenter-id: 1 }'     | idgen.snowflake.worker-id             | from 0 to 31
            snowflake: { epoch: 01/02/2026 }                     | idgen.snowflake.epoch                 | 2026-01-01
            snowflake: { epoch: 1767225600 }                     | idgen.snowflake.epoch                 | milliseconds
            'ledger: { zookeeper: { connect-string: zk } }'      | idgen.ledger                          | idgen.ledger.type
            'ledger: { jdbc: { table: "a; drop table b" } }'     | idgen.ledger.jdbc.table               | letters
            """)
    void aBadSettingIsNamedWithItsFix(String yaml, String property, String fix, CapturedOutput log) throws IOException {
        assertThatThrownBy(withYaml("idgen: { " + yaml + " }")::start).isNotNull();

        assertThat(log.getOut()).containsSubsequence("APPLICATION FAILED TO START", property, "Action:", fix);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"enabled=true ", "enabled=yes", "enabled=1", "ledger.type=JDBC ", "timeout=3 s ", "timeout=3S"})
    void switchesAndTimesAreReadAsPeopleTypeThem(String setting) {
        assertThat(app.with("idgen." + setting)
                        .<Long>once(running -> running.ids().nextId()))
                .isEqualTo(1);
    }

    @Test
    void aStraySpaceDoesNotEndUpInIds() {
        assertThat(app.with("idgen.format.prefix=ORD ").refusal()).contains("idgen.format.prefix", "no spaces");
    }

    @Test
    void aSecretUnderTheWrongKeyIsNotEchoed() {
        assertThat(app.with("idgen.public-ids=s3cret").refusal())
                .contains("keys")
                .doesNotContain("s3cret");
    }

    @Test
    void redisDailyNeedsRedis() {
        assertThat(app.without("RedisAutoConfiguration", "DataRedisAutoConfiguration")
                        .with("idgen.strategy=redis-daily", "idgen.daily.zone=UTC")
                        .refusal())
                .contains("idgen.strategy is redis-daily", "spring-boot-starter-data-redis");
    }

    @Entity(name = "Measured")
    static class Measured {
        @Id
        @DistributedId
        Double id;
    }

    @Test
    void anUnsupportedTypeIsRefused() {
        assertThat(app.entities(Measured.class).refusal()).contains("Measured.id is a Double", "Long");
    }

    @Test
    void anEntityThatNamesAnUndeclaredGeneratorIsRefused() {
        assertThat(app.entities(Purchase.class).refusal()).contains("'orderNo'", "idgen.generators.orderNo");
    }

    @Test
    void spellingsOfANameAreMergedAndInheritTheTopLevel() throws IOException {
        withYaml("""
                idgen:
                  Segment: { initial_value: 500 }
                  generators:
                    orderNo: { format: { prefix: ORD } }
                    order_no: { format: { padding: 5 } }
                    invoice: { strategy: segment }
                    refund:
                """);
        Map<String, Object> variables = Map.of(
                "IDGEN_GENERATORS_ORDERNO_FORMAT_ENCODING",
                "BASE32",
                "IDGEN_GENERATORS_ORDER_NO_SEGMENT_INITIAL_VALUE",
                "501",
                "IDGEN_GENERATORS_CREDIT_NOTE_FORMAT_PREFIX",
                "CN",
                "IDGEN_SERVICE_HOST",
                "set by the platform");
        app.environment()
                .getPropertySources()
                .replace("systemEnvironment", new SystemEnvironmentPropertySource("systemEnvironment", variables));

        try (App running = app.start()) {
            assertThat(running.ids("ORDER-NO").nextString()).isEqualTo("ORD000FN");
            assertThat(running.ids("creditNote").nextString()).isEqualTo("CN500");
            assertThat(running.ids("invoice").nextId()).isEqualTo(500);
            assertThat(running.ids("refund").nextId()).isEqualTo(500);
            for (String bean : new String[] {"orderNo", "order-no", "order_no"}) {
                assertThat(running.context().getBean(bean)).isSameAs(running.ids("orderno"));
            }
        }
    }

    @Test
    void namesFoldTheSameWayInEveryLocale() {
        Locale original = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("tr"));
        try (App running = app.with("idgen.generators.invoice.format.prefix=I").start()) {
            assertThat(running.ids("INVOICE").nextString()).isEqualTo("I1");
        } finally {
            Locale.setDefault(original);
        }
    }

    @Test
    void undeclaredNamesWorkOnlyWhenAllowedAndWithinTheirLimits() {
        try (App strict = app.start()) {
            assertThatThrownBy(() -> strict.ids("typo")).hasMessageContaining("idgen.allow-undeclared");
        }
        try (App lenient = app.with("idgen.allow-undeclared=true").start()) {
            assertThat(lenient.ids("n".repeat(64)).nextId()).isEqualTo(1);
            for (String name : new String[] {"", "-", "n".repeat(65), "a'; drop table x", "a\nb", "订单"}) {
                assertThatThrownBy(() -> lenient.ids(name))
                        .isInstanceOf(IdGenerationException.class)
                        .hasMessageContaining("not a valid generator name")
                        .hasMessageNotContaining("\n");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2024-01-01",
                "2024-01-01Z",
                "2024/1/1",
                "20240101",
                "2024-01-01 00:00:00",
                "2024-01-01t00:00:00.000z",
                "2024-01-01T08:00+08:00",
                "2024-01-01 08:00:00 +0800",
                "1704067200000"
            })
    void anEpochIsReadAsPeopleTypeIt(String epoch) throws IOException {
        try (App running = withYaml("idgen.snowflake.epoch: " + epoch).start()) {
            assertThat(running.bean(SnowflakeLayout.class).epoch()).isEqualTo(Instant.parse("2024-01-01T00:00:00Z"));
        }
    }

    @ParameterizedTest
    @CsvSource({"SEGMENT_DAILY, asia/shanghai", "segmentDaily, utc+8", "Segment-Daily, '+08:00 '"})
    void strategiesAndZonesAreReadAsPeopleTypeThem(String strategy, String zone) {
        try (App running = app.with("idgen.strategy=" + strategy, "idgen.daily.zone=" + zone)
                .start()) {
            assertThat(running.ids().nextString()).matches("\\d{8}00000001");
        }
    }
}
