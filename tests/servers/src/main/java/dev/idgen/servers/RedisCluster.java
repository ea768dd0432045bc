package dev.idgen.servers;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A Redis Cluster of three primaries. Killing a primary makes its replica, if it has one, take over by itself. */
public final class RedisCluster implements AutoCloseable {
    private static final int PRIMARIES = 3;
    private static final int SLOTS = 16_384;
    private static final Pattern SLOT_RANGE = Pattern.compile(" (\\d+)-(\\d+)");

    private final Owner owner;
    private final List<RedisServer> nodes = new ArrayList<>();

    private RedisCluster(Owner owner, boolean replicas) {
        this.owner = owner;
        List<String> busPorts = new ArrayList<>();
        for (int i = 0; i < (replicas ? 2 * PRIMARIES : PRIMARIES); i++) {
            String busPort = "" + Loopback.freePort();
            RedisServer node = owner.own(RedisServer.startWith(
                    "--cluster-enabled",
                    "yes",
                    "--cluster-port",
                    busPort,
                    "--cluster-node-timeout",
                    "2000",
                    "--cluster-replica-validity-factor",
                    "0"));
            node.cli("CLUSTER", "SET-CONFIG-EPOCH", "" + (i + 1));
            if (i < PRIMARIES) {
                node.cli(
                        "CLUSTER",
                        "ADDSLOTSRANGE",
                        "" + (SLOTS * i / PRIMARIES),
                        "" + (SLOTS * (i + 1) / PRIMARIES - 1));
            }
            // Meeting every node is quicker than waiting for gossip.
            for (int other = 0; other < i; other++) {
                node.cli("CLUSTER", "MEET", Loopback.HOST, "" + nodes.get(other).port(), busPorts.get(other));
            }
            nodes.add(node);
            busPorts.add(busPort);
        }
        for (int i = PRIMARIES; i < nodes.size(); i++) {
            RedisServer node = nodes.get(i);
            String primaryId = nodes.get(i - PRIMARIES).cli("CLUSTER", "MYID");
            Await.until(
                    "the nodes to meet",
                    () -> node.cli("CLUSTER", "REPLICATE", primaryId).equals("OK"));
        }
        for (RedisServer node : nodes) {
            Await.until(
                    "the cluster to form",
                    () -> node.cli("CLUSTER", "INFO").contains("cluster_state:ok")
                            && node.cli("CLUSTER", "NODES")
                                            .lines()
                                            .filter(line -> line.contains("slave"))
                                            .count()
                                    == nodes.size() - PRIMARIES);
        }
    }

    public static RedisCluster start() {
        return Owner.build(owner -> new RedisCluster(owner, false));
    }

    /** Starts a cluster with one replica for each primary. */
    public static RedisCluster startWithReplicas() {
        return Owner.build(owner -> new RedisCluster(owner, true));
    }

    public List<RedisServer> nodes() {
        return List.copyOf(nodes);
    }

    /** Waits until some node has a key that matches the pattern, and returns that key. */
    public String awaitKey(String pattern) {
        Await.until("a key like " + pattern, () -> keys(pattern).findAny().isPresent());
        return keys(pattern).findAny().orElseThrow();
    }

    private Stream<String> keys(String pattern) {
        return running().flatMap(node -> node.cli("KEYS", pattern).lines());
    }

    /** The server that holds a key's slot, as the first running node sees it. */
    public RedisServer primaryOf(String key) {
        return primaryOf(key, running().findFirst().orElseThrow());
    }

    public RedisReplica replicaOf(String key) {
        if (nodes.size() == PRIMARIES) {
            throw new IllegalStateException("This cluster was started without replicas");
        }
        return RedisReplica.of(primaryOf(key), nodes);
    }

    /** Makes the replica of a key's slot take over, however far it lags, and waits until all running nodes agree. */
    public void failover(String key) {
        RedisReplica replica = replicaOf(key);
        replica.server().cli("CLUSTER", "FAILOVER", "TAKEOVER");
        Await.until(
                "the failover to end",
                () -> running().allMatch(node -> primaryOf(key, node).equals(replica.server())));
        replica.reconnect();
    }

    public String[] springProperties() {
        return new String[] {
            "spring.data.redis.cluster.nodes="
                    + nodes.stream().map(RedisServer::address).collect(Collectors.joining(","))
        };
    }

    private Stream<RedisServer> running() {
        return nodes.stream().filter(RedisServer::isRunning);
    }

    private RedisServer primaryOf(String key, RedisServer observer) {
        int slot = Integer.parseInt(observer.cli("CLUSTER", "KEYSLOT", key));
        String line = observer.cli("CLUSTER", "NODES")
                .lines()
                .filter(node -> holds(node, slot))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("No node holds slot " + slot));
        return nodes.stream()
                .filter(node -> line.contains(node.address() + "@"))
                .findFirst()
                .orElseThrow();
    }

    private static boolean holds(String nodeLine, int slot) {
        return SLOT_RANGE
                .matcher(nodeLine)
                .results()
                .anyMatch(
                        range -> Integer.parseInt(range.group(1)) <= slot && slot <= Integer.parseInt(range.group(2)));
    }

    @Override
    public void close() {
        owner.close();
    }
}
