package dev.idgen.monitor;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.idgen.core.ManagedGenerator;
import dev.idgen.core.Reservations;
import dev.idgen.core.Supply;
import dev.idgen.daily.RedisLink;
import dev.idgen.snowflake.Snowflake;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.TimeGauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Reads, when it is scraped, what the generators count anyway. Only declared names become tags. */
public final class IdgenMetrics implements MeterBinder {

    /** No generator can have these names. */
    private static final String SNOWFLAKE = "(snowflake)";

    private static final String UNDECLARED = "(undeclared)";

    private final Monitored monitored;

    public IdgenMetrics(Monitored monitored) {
        this.monitored = monitored;
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        Map<String, ManagedGenerator> byTag = new HashMap<>();
        // Snowflake generators share one supply, which must be counted once.
        monitored.declared().forEach(one -> byTag.put(Monitored.isSnowflake(one) ? SNOWFLAKE : one.name(), one));
        byTag.forEach((tag, generator) -> bindSupply(registry, tag, () -> Stream.of(generator.supply())));
        if (monitored.allowsUndeclared()) {
            bindSupply(
                    registry,
                    UNDECLARED,
                    () -> monitored
                            .undeclared()
                            .filter(one -> !Monitored.isSnowflake(one))
                            .map(ManagedGenerator::supply)
                            // A name that was only looked up has no reserve, and needs none.
                            .filter(supply -> supply.issued() > 0));
        }
        monitored.ledger().ifPresent(ledger -> bindLedger(registry, ledger));
        monitored.snowflake().ifPresent(snowflake -> bindSnowflake(registry, snowflake));
        monitored.redis().ifPresent(redis -> bindRedis(registry, redis));
    }

    private void bindSupply(MeterRegistry registry, String name, Supplier<Stream<Supply>> group) {
        Tags tags = Tags.of("generator", name);
        // A counter holds its object weakly, and this bean lasts.
        FunctionCounter.builder(
                        "idgen.issued",
                        this,
                        unused -> read(group, Supply::issued).sum())
                .description("Ids issued")
                .tags(tags)
                .register(registry);
        Gauge.builder("idgen.reserve.ids", () -> read(group, Supply::reserve).sum())
                .description("Ids that this instance can issue without the ledger")
                .tags(tags)
                .register(registry);
        TimeGauge.builder(
                        "idgen.reserve.time",
                        () -> read(group, Supply::secondsLeft).min().orElse(Double.POSITIVE_INFINITY),
                        SECONDS)
                .description("How long the reserve lasts at the recent rate")
                .tags(tags)
                .register(registry);
        Gauge.builder("idgen.used.ratio", () -> read(group, Supply::used).max().orElse(0))
                .description("The spent part of the id space, or of the day's numbers")
                .tags(tags)
                .register(registry);
    }

    private static DoubleStream read(Supplier<Stream<Supply>> group, ToDoubleFunction<Supply> figure) {
        return group.get().mapToDouble(figure);
    }

    private static void bindLedger(MeterRegistry registry, Reservations ledger) {
        FunctionTimer.builder("idgen.ledger.calls", ledger, Reservations::calls, Reservations::callNanos, NANOSECONDS)
                .description("Calls to the ledger")
                .register(registry);
        count(
                registry,
                "idgen.ledger.failures",
                "Calls to the ledger that failed",
                ledger,
                same -> same.outage().failures());
        count(
                registry,
                "idgen.ledger.rollbacks",
                "Marks that were found to have gone back",
                ledger,
                Reservations::rollbacks);
        count(registry, "idgen.waits", "Calls for ids that had to wait", ledger, Reservations::waits);
    }

    private static void bindSnowflake(MeterRegistry registry, Snowflake snowflake) {
        TimeGauge.builder("idgen.snowflake.lease", () -> snowflake.status().leaseMillisLeft(), MILLISECONDS)
                .description("Time left on the worker id's lease")
                .register(registry);
        TimeGauge.builder(
                        "idgen.snowflake.clock.offset", () -> snowflake.status().clockOffsetMillis(), MILLISECONDS)
                .description("How far snowflake time is ahead of the ledger's clock")
                .register(registry);
    }

    private static void bindRedis(MeterRegistry registry, RedisLink redis) {
        count(registry, "idgen.redis.fallbacks", "Ranges that bypassed a failing Redis", redis, RedisLink::fallbacks);
    }

    private static <T> void count(
            MeterRegistry registry, String name, String description, T source, ToDoubleFunction<T> count) {
        FunctionCounter.builder(name, source, count).description(description).register(registry);
    }
}
