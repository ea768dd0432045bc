package dev.idgen.autoconfigure;

import dev.idgen.IdFormat;
import dev.idgen.IdRefusedException;
import dev.idgen.autoconfigure.GeneratorProperties.Strategy;
import dev.idgen.autoconfigure.IdgenSettings.Declared;
import dev.idgen.core.ManagedGenerator;
import dev.idgen.core.Reservations;
import dev.idgen.core.ThreadScheduler;
import dev.idgen.daily.DailyGenerator;
import dev.idgen.daily.DailySettings;
import dev.idgen.daily.RedisLink;
import dev.idgen.daily.RedisScript;
import dev.idgen.ledger.Ledger;
import dev.idgen.segment.SegmentGenerator;
import dev.idgen.segment.SegmentSettings;
import dev.idgen.snowflake.Snowflake;
import dev.idgen.snowflake.SnowflakeLayout;
import dev.idgen.table.RollingWindow;
import java.time.Clock;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;

/** Builds generators from their settings, along with what they share. A part that none needs is never looked for. */
final class GeneratorFactory {

    /** Clear of the ids in hand-written fixtures. */
    private static final long FIRST_ID_IN_A_SLICE = 1_000_000;

    private final IdgenProperties properties;
    private final BeanFactory beans;
    private final boolean testSlice;
    private final Supplier<Ledger> ledgers;
    private final ThreadScheduler scheduler = new ThreadScheduler();

    private volatile @Nullable Ledger ledger;
    private volatile @Nullable Reservations reservations;
    private volatile @Nullable Snowflake snowflake;
    private volatile @Nullable RedisScript script;
    private volatile @Nullable RedisLink redis;

    GeneratorFactory(IdgenProperties properties, BeanFactory beans, boolean testSlice, Supplier<Ledger> ledgers) {
        this.ledgers = ledgers;
        this.properties = properties;
        this.beans = beans;
        this.testSlice = testSlice;
    }

    synchronized ManagedGenerator create(Declared declared) {
        GeneratorProperties own = declared.properties();
        String path = declared.path();
        IdFormat format = own.format().settings(path);
        SegmentSettings segment = own.segment().settings(path);
        if (testSlice) {
            segment = segment.from(FIRST_ID_IN_A_SLICE);
        }
        if (own.strategy() == Strategy.SNOWFLAKE) {
            return snowflake().generator(declared.name(), format);
        }
        if (own.strategy() == Strategy.SEGMENT) {
            return SegmentGenerator.create(
                    declared.name(), format, segment, own.segment().shards(), sharedReservations(path));
        }
        DailySettings daily = own.daily().settings(path, segment);
        Clock clock = beans.getBeanProvider(Clock.class).getIfUnique(Clock::systemUTC);
        Reservations shared = sharedReservations(path);
        RedisLink link = own.strategy() == Strategy.REDIS_DAILY && !testSlice ? redis(path) : null;
        return new DailyGenerator(declared.name(), format, daily, clock, shared, link);
    }

    ManagedGenerator create(RollingWindow window) {
        SegmentSettings top = properties.segment().settings("idgen");
        return SegmentGenerator.window(
                window.name(),
                window.ceiling(),
                new SegmentSettings(top.steps(), 1, false, top.site()),
                sharedReservations("idgen"));
    }

    private Reservations sharedReservations(String path) {
        Reservations shared = reservations();
        if (properties.ledger().type() == LedgerProperties.Type.FILE && !testSlice) {
            throw new IdRefusedException(
                    "idgen.ledger.type is file, which serves only snowflake ids: other instances cannot see it.",
                    "Set " + path + ".strategy to snowflake, or use a ledger that all instances share.");
        }
        return shared;
    }

    Reservations reservations() {
        Reservations existing = reservations;
        return existing != null ? existing : connect();
    }

    private synchronized Reservations connect() {
        if (reservations == null) {
            Ledger found = ledgers.get();
            ledger = found;
            reservations = new Reservations(found, scheduler, properties.timeout());
        }
        return reservations;
    }

    private Snowflake snowflake() {
        if (snowflake == null) {
            // Cached test contexts share a database, so they cannot all have one fixed worker id.
            SnowflakeProperties own = testSlice ? properties.snowflake().leased() : properties.snowflake();
            snowflake = new Snowflake(own.settings(beans.getBean(SnowflakeLayout.class)), reservations());
        }
        return snowflake;
    }

    private RedisLink redis(String path) {
        if (redis == null) {
            RedisScript found = beans.getBeanProvider(RedisScript.class).getIfAvailable();
            if (found == null) {
                throw new IdRefusedException(
                        path + ".strategy is redis-daily, but there is no RedisConnectionFactory.",
                        "Add spring-boot-starter-data-redis and set spring.data.redis.*, or change the strategy to"
                                + " segment-daily, which needs no Redis.");
            }
            script = found;
            redis = new RedisLink(found, reservations());
        }
        return redis;
    }

    Optional<Ledger> ledgerInUse() {
        return Optional.ofNullable(ledger);
    }

    Optional<Snowflake> snowflakeInUse() {
        return Optional.ofNullable(snowflake);
    }

    Optional<RedisLink> redisInUse() {
        return Optional.ofNullable(redis);
    }

    void disconnect() {
        Optional.ofNullable(script).ifPresent(RedisScript::disconnect);
        ledgerInUse().ifPresent(Ledger::disconnect);
    }

    void close() {
        scheduler.close();
        disconnect();
    }
}
