package dev.idgen.simulation;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofNanos;

import dev.idgen.internal.generator.Reserves;
import dev.idgen.internal.ledger.Incarnation;
import dev.idgen.ledger.LedgerEntry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** What goes wrong in a simulation. The ledger loses commits only in ways that change its identity. */
final class Faults {
    private static final long YEAR_MILLIS = ofDays(365).toMillis();

    private final Deployment deployment;
    private final World world;
    private final List<Callers> running;
    private final Supplier<Callers> launcher;
    private final List<Consumer<Callers>> kinds = new ArrayList<>();
    private boolean over;
    private boolean lagging;

    Faults(Deployment deployment, Strategy strategy, List<Callers> running, Supplier<Callers> launcher) {
        this.deployment = deployment;
        this.world = deployment.world;
        this.running = running;
        this.launcher = launcher;
        kinds.add(this::crash);
        kinds.add(this::stopAndStart);
        kinds.add(this::replaceCleanly);
        kinds.add(victim -> victim.instance.host.pause(duration()));
        kinds.add(victim -> victim.instance.host.suspend(duration()));
        kinds.add(victim -> disturb(victim.instance.toLedger, trouble(), duration()));
        kinds.add(victim -> disturb(victim.instance.toLedger, Wire.State.FLAKY, ofMinutes(1)));
        kinds.add(victim -> disturbAll(instance -> instance.toLedger));
        if (deployment.kind == LedgerKind.LOSES_COMMITS) {
            // A skip is sized by the clocks, so these stay right.
            kinds.addAll(Collections.nCopies(2, victim -> loseCommits(Incarnation.SERVER)));
            kinds.addAll(Collections.nCopies(2, victim -> loseCommits(Incarnation.TABLE)));
        } else {
            kinds.add(victim -> victim.instance.host.skewMillis = skew());
            kinds.add(victim -> deployment.ledger.skewMillis = skew());
        }
        if (strategy == Strategy.REDIS_DAILY) {
            kinds.add(victim -> disturb(victim.instance.toRedis, trouble(), duration()));
            kinds.add(victim -> disturb(victim.instance.toRedis, Wire.State.FLAKY, ofMinutes(1)));
            kinds.add(victim -> disturbAll(instance -> instance.toRedis));
            kinds.add(victim -> victim.instance.redis.skewMillis = skew());
            kinds.add(victim -> victim.instance.redis.flush());
            kinds.add(victim -> failOverToOlderData());
        }
    }

    void strike() {
        world.oneOf(kinds).accept(world.oneOf(running));
    }

    /** Waits out the pauses and mends the network. Clocks stay wrong, unless no id could hold their time. */
    void end() {
        over = true;
        long awake = running.stream()
                .mapToLong(callers -> callers.instance.host.pausedUntil())
                .max()
                .orElseThrow();
        world.pass(ofNanos(awake - world.now()));
        deployment.ledger.skewMillis = plausible(deployment.ledger.skewMillis);
        for (Callers callers : running) {
            callers.instance.toLedger.state = Wire.State.UP;
            callers.instance.toRedis.state = Wire.State.UP;
            callers.instance.ledger.alternates = false;
            callers.instance.ledger.reconnect();
            callers.instance.host.skewMillis = plausible(callers.instance.host.skewMillis);
        }
    }

    private static long plausible(long skew) {
        return Math.abs(skew) > 5 * YEAR_MILLIS ? 0 : skew;
    }

    private void crash(Callers victim) {
        victim.instance.host.crash();
        running.set(running.indexOf(victim), launcher.get());
    }

    private void stopAndStart(Callers victim) {
        victim.instance.host.execute(() -> {
            Reserves reserves = deployment.settings.scopes == 0 ? victim.instance.ids : victim.instance.scopes;
            var unused = world.chance(0.5) ? reserves.discardReserve() : reserves.handBack();
            victim.start();
        });
    }

    private void replaceCleanly(Callers victim) {
        victim.stop();
        victim.instance.host.execute(() -> {
            victim.instance.stop();
            world.outside.schedule(victim.instance.host::crash, 0);
        });
        running.set(running.indexOf(victim), launcher.get());
    }

    /** The copy is taken after the last loss is on record, since two losses of the same commits look like one. */
    private void loseCommits(String changedPart) {
        MemoryLedger ledger = deployment.ledger;
        if (!lagging && ledger.isVerified()) {
            lagging = true;
            Map<String, LedgerEntry> copy = Map.copyOf(ledger.rows);
            after(duration(), () -> {
                ledger.fallBackTo(copy, changedPart);
                lagging = false;
            });
        }
    }

    private void disturbAll(Function<Instance, Wire> wire) {
        Wire.State state = trouble();
        Duration time = duration();
        running.forEach(callers -> disturb(wire.apply(callers.instance), state, time));
    }

    private void disturb(Wire wire, Wire.State state, Duration time) {
        wire.state = state;
        after(time, () -> wire.state = Wire.State.UP);
    }

    /** Also stands for a restart from a snapshot. The old primary serves each instance until that one hears of it. */
    private void failOverToOlderData() {
        LuaRedis replica = deployment.redis.copy();
        after(duration(), () -> {
            deployment.redis = replica;
            running.forEach(callers -> after(duration(), () -> callers.instance.redis = replica));
        });
    }

    private void after(Duration time, Runnable change) {
        world.outside.schedule(
                () -> {
                    if (!over) {
                        change.run();
                    }
                },
                time.toNanos());
    }

    private Wire.State trouble() {
        return world.oneOf(List.of(Wire.State.REFUSING, Wire.State.SILENT, Wire.State.ONE_WAY, Wire.State.FLAKY));
    }

    private Duration duration() {
        return ofMillis(world.anySize(world.oneOf(List.of(1, 2000)), 40_000));
    }

    private long skew() {
        long size = world.chance(0.05)
                ? 100 * YEAR_MILLIS
                : world.anySize(1, world.oneOf(List.of(60_000L, 5 * YEAR_MILLIS)));
        return world.chance(0.5) ? size : -size;
    }
}
