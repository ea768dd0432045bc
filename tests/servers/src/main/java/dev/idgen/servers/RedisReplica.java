package dev.idgen.servers;

import java.util.List;

/** A Redis in its role as the replica of one primary. */
public final class RedisReplica {
    private final RedisServer primary;
    private final RedisServer server;

    RedisReplica(RedisServer primary, RedisServer server) {
        this.primary = primary;
        this.server = server;
    }

    /** Finds a primary's replica, waiting for a demoted primary to become one. */
    static RedisReplica of(RedisServer primary, List<RedisServer> nodes) {
        Await.until("a replica of " + primary.address(), () -> nodes.stream().anyMatch(node -> node.follows(primary)));
        return new RedisReplica(
                primary,
                nodes.stream().filter(node -> node.follows(primary)).findFirst().orElseThrow());
    }

    public RedisServer server() {
        return server;
    }

    /** Waits until everything written to the primary so far is visible here. */
    public void awaitCaughtUp() {
        long offset = Long.parseLong(primary.replication("master_repl_offset"));
        Await.until(
                "the replica to catch up",
                () -> server.replication("master_link_status").equals("up")
                        && Long.parseLong(server.replication("slave_repl_offset")) >= offset);
    }

    /** Breaks replication, so that the replica lags until {@link #reconnect}. */
    public void cutOff() {
        // A wrong login, since Sentinel and Cluster would route around a proxy.
        server.cli("CONFIG", "SET", "masteruser", "cut-off", "masterauth", "cut-off");
        server.cli("CLIENT", "KILL", "TYPE", "master");
    }

    public void reconnect() {
        server.cli("CONFIG", "SET", "masteruser", "", "masterauth", "");
    }

    /** Makes a standalone replica a primary. Sentinel and Cluster have their own {@code failover}. */
    public void promote() {
        server.cli("REPLICAOF", "NO", "ONE");
        reconnect();
    }
}
