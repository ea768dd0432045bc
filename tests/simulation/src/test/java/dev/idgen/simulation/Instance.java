package dev.idgen.simulation;

import dev.idgen.core.ManagedGenerator;
import dev.idgen.core.Reservations;
import dev.idgen.daily.RedisLink;
import dev.idgen.daily.RedisScript;
import java.util.concurrent.CompletableFuture;

/** One running application with one real generator. */
final class Instance {
    final Host host;
    final Wire toLedger;
    final Wire toRedis;
    final Reservations reservations;
    final ManagedGenerator ids;
    /** The server that this instance takes for the primary. */
    LuaRedis redis;

    Instance(Deployment deployment, Strategy strategy) {
        World world = deployment.world;
        host = new Host(world);
        toLedger = new Wire(world);
        toRedis = new Wire(world);
        redis = deployment.redis;
        reservations = new Reservations(
                new RemoteLedger(deployment.ledger, host, toLedger, world.chance(0.5)), host, Settings.TIMEOUT);
        RedisScript script = new RedisScript() {
            @Override
            public CompletableFuture<String> run(String key, String... arguments) {
                return toRedis.send(host, () -> redis.run(key, arguments));
            }

            @Override
            public void disconnect() {}
        };
        ids = deployment.settings.generator(strategy, reservations, host.clock(), new RedisLink(script, reservations));
    }
}
