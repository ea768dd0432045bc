package dev.idgen.samples.quickstart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.servers.Engine;
import dev.idgen.servers.Redis;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.web.client.RestClient;

class QuickstartTest {

    @Test
    void createsAnOrderWithNoSetUp() {
        assertThat(createOrder(Stream.of())).contains("\"id\":1,").containsPattern("\"number\":\"SO-\\d{8}-0001\"");
    }

    @ParameterizedTest
    @CsvSource({"POSTGRESQL, 'postgresql,snowflake', '\"?\\d{17,}\"?'", "MYSQL, 'mysql,redis', 1"})
    void profilesSwitchStrategyAndServers(Engine engine, String profiles, String id) {
        Stream<String> settings = Stream.of(
                        engine.newDatabase().springProperties(),
                        Redis.shared().springProperties(),
                        new String[] {"spring.profiles.active=" + profiles})
                .flatMap(Stream::of);

        assertThat(createOrder(settings)).containsPattern("\"id\":" + id + ",").containsPattern("SO-\\d{8}-0001");
    }

    private static String createOrder(Stream<String> settings) {
        String[] arguments = Stream.concat(settings, Stream.of("server.port=0", "server.address=127.0.0.1"))
                .map(setting -> "--" + setting)
                .toArray(String[]::new);
        try (ConfigurableApplicationContext app = SpringApplication.run(QuickstartApplication.class, arguments)) {
            String port = app.getEnvironment().getProperty("local.server.port");
            return RestClient.create("http://127.0.0.1:" + port)
                    .post()
                    .uri("/orders?item=book")
                    .retrieve()
                    .body(String.class);
        }
    }
}
