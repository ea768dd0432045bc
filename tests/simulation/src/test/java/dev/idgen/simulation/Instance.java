package dev.idgen.simulation;

import dev.idgen.internal.daily.RedisLink;
import dev.idgen.internal.daily.RedisScript;
import dev.idgen.internal.generator.ManagedGenerator;
import dev.idgen.internal.generator.Scopes;
import dev.idgen.internal.ledger.LedgerClient;
import java.util.concurrent.CompletableFuture;

/** One running application with one real generator. */
final class Instance {
    final Host host;
    final Wire toLedger;
    final Wire toRedis;
    final RemoteLedger ledger;
    final LedgerClient client;
    final ManagedGenerator ids;
    final Scopes scopes;
    /** The server that this instance takes for the primary. */
    LuaRedis redis;

    Instance(Deployment deployment, Strategy strategy) {
        World world = deployment.world;
        host = new Host(world);
        toLedger = new Wire(world);
        toRedis = new Wire(world);
        redis = deployment.redis;
        ledger = new RemoteLedger(deployment.ledger, host, toLedger, world.chance(0.5));
        client = new LedgerClient(
                ledger,
                host,
                Settings.TIMEOUT,
                new LedgerClient.Hooks(same -> {}, this::renewReserve, deployment.settings.polls));
        RedisScript script = new RedisScript() {
            @Override
            public CompletableFuture<String> run(String key, String... arguments) {
                return toRedis.send(host, () -> redis.run(key, arguments));
            }

            @Override
            public void disconnect() {}
        };
        RedisLink link = new RedisLink(script, client);
        ids = deployment.settings.generator(strategy, client, host.clock(), link);
        scopes = deployment.settings.scopes(strategy, client, host.clock(), link);
    }

    /** Does what the runtime does when it learns of a loss. */
    private void renewReserve() {
        var unused = ids.discardReserve();
        unused = scopes.discardReserve();
        unused = ids.start();
    }

    /** Does what the runtime does at a clean stop. */
    void stop() {
        client.deadlines()
                .await(
                        CompletableFuture.allOf(ids.handBack(), scopes.handBack()),
                        client.deadlines().forCall());
        var unused = ids.discardReserve();
        unused = scopes.discardReserve();
        client.disconnect();
    }
}
