package dev.idgen.faults;

import dev.idgen.IdGenerator;
import dev.idgen.IdGenerators;
import dev.idgen.autoconfigure.IdgenAutoConfiguration;
import java.util.List;
import java.util.stream.LongStream;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.data.redis.autoconfigure.DataRedisAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;

/** A Spring Boot application in this JVM. */
final class App implements AutoCloseable {

    @ImportAutoConfiguration({
        DataSourceAutoConfiguration.class,
        DataRedisAutoConfiguration.class,
        IdgenAutoConfiguration.class
    })
    static class Base {}

    /** Puts the default generator to use, so that the start reaches the ledger. */
    record Injecting(IdGenerator ids) {}

    private final ConfigurableApplicationContext context;

    App(Setup setup, Class<?>... beans) {
        context = new SpringApplicationBuilder(beans)
                .sources(Base.class, Injecting.class)
                .web(WebApplicationType.NONE)
                .logStartupInfo(false)
                .registerShutdownHook(false)
                .properties("spring.main.banner-mode=off")
                .properties(setup.properties().toArray(String[]::new))
                .run();
    }

    <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    <T> T bean(String name, Class<T> type) {
        return context.getBean(name, type);
    }

    IdGenerator generator(String name) {
        return bean(IdGenerators.class).get(name);
    }

    IdGenerator generator(Strategy strategy) {
        return generator(strategy.key());
    }

    List<Long> take(String name, int count) {
        return LongStream.of(generator(name).nextIds(count)).boxed().toList();
    }

    @Override
    public void close() {
        context.close();
    }
}
