package dev.idgen.simulation;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofNanos;
import static java.time.Duration.ofSeconds;

import dev.idgen.internal.range.Steps;
import dev.idgen.snowflake.SnowflakeLayout;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * One seed's run: a few instances issue ids for a minute under random faults, then the faults end. It throws if an id
 * repeats or falls, a call overruns the timeout, counters skip for no reason, or an instance does not recover.
 */
final class Simulation {
    private record Midnight(String zone, String time) {}

    private static final List<Midnight> MIDNIGHTS = List.of(
            new Midnight("Asia/Shanghai", "2026-12-31T16:00:00Z"),
            // 00:00 becomes 23:00, and 00:00 becomes 01:00.
            new Midnight("America/Sao_Paulo", "2018-02-18T02:00:00Z"),
            new Midnight("America/Sao_Paulo", "2018-11-04T03:00:00Z"),
            // 00:01 becomes 23:01 of the day before.
            new Midnight("America/St_Johns", "2006-10-29T02:30:45Z"),
            // A whole day is skipped.
            new Midnight("Pacific/Apia", "2011-12-30T10:00:00Z"));
    private static final Duration STORM = ofMinutes(1);
    private static final Duration RECOVERY = ofSeconds(5);

    private static final Duration CHECK_OF_A_NEW_SERVER = ofMillis(2500);

    private final Strategy strategy;
    private final Deployment deployment;
    private final World world;
    private final Settings settings;
    private final Set<Long> issued = new HashSet<>();
    private final List<Callers> running = new ArrayList<>();
    private final Faults faults;

    private Simulation(long seed) {
        strategy = strategyOf(seed);
        Midnight midnight = MIDNIGHTS.get(Math.floorMod(seed, MIDNIGHTS.size()));
        deployment = new Deployment(seed, Instant.parse(midnight.time()).minusSeconds(25));
        world = deployment.world;
        settings = deployment.settings;
        deployment.kind = world.oneOf(List.of(
                LedgerKind.SOUND,
                LedgerKind.SOUND,
                LedgerKind.LOSES_COMMITS,
                LedgerKind.LOSES_COMMITS,
                LedgerKind.FLAPS));
        faults = new Faults(deployment, strategy, running, this::launch);
        settings.zone = ZoneId.of(midnight.zone());
        settings.localBlock = world.oneOf(List.of(1, 1, 20));
        // With four ids a millisecond, two holders of one timestamp are likely to issue the same id.
        settings.layout = new SnowflakeLayout(Instant.parse("2000-01-01T00:00:00Z"), 41, 0, 20, 2);
        settings.lease = world.oneOf(List.of(ofSeconds(2), ofSeconds(10), ofSeconds(10), ofMinutes(10)));
    }

    static Strategy strategyOf(long seed) {
        return List.of(Strategy.values()).get(Math.floorMod(seed, Strategy.values().length));
    }

    /** Returns the ids that were issued. */
    static Set<Long> run(long seed) {
        return runWithScopes(seed, 0);
    }

    static Set<Long> runWithScopes(long seed, int scopes) {
        Simulation simulation = new Simulation(seed);
        simulation.settings.scopes = scopes;
        try (Deployment deployment = simulation.deployment) {
            simulation.play();
            return simulation.issued;
        } catch (RuntimeException | AssertionError e) {
            throw new AssertionError(
                    "Seed %d (%s, %s) failed: %s%nRepeat it with -Dsimulation.first=%d -Dsimulation.seeds=1"
                            .formatted(seed, simulation.strategy, simulation.deployment.kind, e.getMessage(), seed),
                    e);
        }
    }

    private void play() {
        int instances = world.random.nextInt(1, 5);
        boolean scarceWorkers = world.chance(0.7);
        settings.workers = scarceWorkers ? instances : 1024;
        // Outwaiting long leases takes twenty minutes, which polls would make the bulk of all runs.
        if (strategy == Strategy.SNOWFLAKE && scarceWorkers && settings.lease.toMinutes() > 0) {
            settings.polls = deployment.kind != LedgerKind.SOUND;
            settings.lease = settings.polls ? ofSeconds(20) : settings.lease;
        }
        for (int i = 0; i < instances; i++) {
            running.add(launch());
        }
        long gap = world.anySize(1000, 10_000);
        while (world.now() < STORM.toNanos()) {
            world.pass(ofMillis(world.random.nextLong(gap)));
            faults.strike();
        }
        faults.end();

        // An instance may have to outwait a dead holder, or one that took its worker id in turn.
        boolean waitsForWorkers = strategy == Strategy.SNOWFLAKE && scarceWorkers;
        if (waitsForWorkers) {
            running.forEach(Callers::stop);
            world.pass(settings.lease.multipliedBy(2));
        }
        if (deployment.kind != LedgerKind.SOUND) {
            world.pass(CHECK_OF_A_NEW_SERVER);
        }
        long healed = world.now();
        world.pass(RECOVERY.minusSeconds(1));
        running.forEach(Callers::stop);
        running.forEach(Callers::callOnce);
        world.pass(ofSeconds(1));
        running.forEach(callers -> callers.checkServedSince(healed));
        world.pass(Settings.TIMEOUT);
        running.forEach(Callers::checkAllReturned);
        if (deployment.kind != LedgerKind.LOSES_COMMITS && deployment.ledger.losses() > 0) {
            throw new AssertionError("counters skipped although nothing was lost");
        }
    }

    private Callers launch() {
        long step = world.anySize(1, 1000);
        settings.steps = new Steps(step, world.oneOf(List.of(step, step * 10, 1_000_000_000L)));
        Instance instance = deployment.instance(strategy);
        instance.toLedger.latency = ofNanos(world.anySize(100_000, 20_000_000));
        instance.toRedis.latency = ofNanos(world.anySize(100_000, 5_000_000));
        if (deployment.kind == LedgerKind.FLAPS && deployment.ledger.isVerified()) {
            instance.ledger.alternates = true;
            instance.ledger.onSecondNode = world.chance(0.5);
        }
        return new Callers(deployment, strategy, instance, issued);
    }
}
