package dev.idgen.servers;

import java.util.List;

/** A primary, a replica and one sentinel. Killing the primary makes the sentinel fail over by itself. */
public final class RedisSentinel implements AutoCloseable {
    public static final String MASTER_NAME = "idgen";

    private static final String DOWN_AFTER_MILLIS = "2000";

    private final Owner owner;
    private final List<RedisServer> nodes;
    private final RedisServer sentinel;

    private RedisSentinel(Owner owner) {
        this.owner = owner;
        RedisServer primary = owner.own(RedisServer.startWith());
        nodes = List.of(primary, primary.replica().server());
        String config = """
         sentinel monitor %1$s %2$s %3$s 1
         sentinel down-after-milliseconds %1$s %4$s
         sentinel failover-timeout %1$s 5000
         """.formatted(MASTER_NAME, primary.host(), primary.port(), DOWN_AFTER_MILLIS);
        sentinel = owner.own(Owner.build(own -> new RedisServer(own, config, "--sentinel")));
        Await.until(
                "the sentinel to see the replica",
                () -> sentinel.cli("SENTINEL", "REPLICAS", MASTER_NAME).contains("master-link-status\nok"));
    }

    public static RedisSentinel start() {
        return Owner.build(RedisSentinel::new);
    }

    public RedisServer sentinel() {
        return sentinel;
    }

    /** The server that the sentinel now names as the primary. */
    public RedisServer primary() {
        String address =
                sentinel.cli("SENTINEL", "GET-MASTER-ADDR-BY-NAME", MASTER_NAME).replace('\n', ':');
        return nodes.stream()
                .filter(node -> node.address().equals(address))
                .findFirst()
                .orElseThrow();
    }

    public RedisReplica replica() {
        return RedisReplica.of(primary(), nodes);
    }

    /**
     * Promotes the replica, however far it lags. The old primary goes on taking writes until the sentinel demotes it,
     * about 10 seconds later.
     */
    public void failover() {
        RedisReplica replica = replica();
        // Sentinel rejects a replica that has been cut off for ten times this setting.
        setDownAfter("3600000");
        Await.until(
                "the failover to begin",
                () -> sentinel.cli("SENTINEL", "FAILOVER", MASTER_NAME).equals("OK"));
        Await.until(
                "the failover to end",
                () -> sentinel.cli("SENTINEL", "MASTER", MASTER_NAME)
                        .contains("\nport\n" + replica.server().port() + "\n"));
        setDownAfter(DOWN_AFTER_MILLIS);
        replica.reconnect();
    }

    public String[] springProperties() {
        return new String[] {
            "spring.data.redis.sentinel.master=" + MASTER_NAME, "spring.data.redis.sentinel.nodes=" + sentinel.address()
        };
    }

    private void setDownAfter(String millis) {
        sentinel.cli("SENTINEL", "SET", MASTER_NAME, "down-after-milliseconds", millis);
    }

    @Override
    public void close() {
        owner.close();
    }
}
