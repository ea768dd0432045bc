package dev.idgen.servers;

import java.util.ArrayList;
import java.util.List;

/** A local Redis that one test owns and may crash. Closing it also closes the replicas it started. */
public final class RedisServer implements Redis, AutoCloseable {
    private final Owner owner;
    private final List<String> command = new ArrayList<>(List.of(Programs.find("redis-server")));
    private final ServerProcess process;

    /** Sentinel needs a configuration file that it can rewrite, so every server has one. */
    RedisServer(Owner owner, String config, String... args) {
        this.owner = owner;
        process = owner.own(new ServerProcess(false, "KILL"));
        command.add(process.write("redis.conf", "bind " + host() + "\nport " + port() + "\n" + config));
        command.addAll(List.of(args));
        start();
    }

    /**
     * Starts a server with extra arguments, such as {@code "--maxmemory", "2mb"}. By default it takes a snapshot only
     * on {@code cli("SAVE")}.
     */
    public static RedisServer startWith(String... args) {
        return Owner.build(owner -> new RedisServer(owner, "save \"\"\nrepl-diskless-sync-delay 0\n", args));
    }

    /** Starts again after {@link #kill}, on the same port and from the last snapshot, if there is one. */
    public void start() {
        process.start(command, () -> cli("PING").equals("PONG"));
    }

    /** Sends SIGKILL. */
    public void kill() {
        process.kill();
    }

    @Override
    public String host() {
        return Loopback.HOST;
    }

    @Override
    public int port() {
        return process.port();
    }

    @Override
    public String cli(String... args) {
        List<String> cli = new ArrayList<>(List.of(Programs.find("redis-cli"), "-e", "-h", host(), "-p", "" + port()));
        cli.addAll(List.of(args));
        return Programs.run(new ProcessBuilder(cli));
    }

    /** Starts a replica and waits until it has caught up. */
    public RedisReplica replica() {
        RedisReplica replica = new RedisReplica(this, owner.own(startWith("--replicaof", host(), "" + port())));
        replica.awaitCaughtUp();
        return replica;
    }

    boolean isRunning() {
        return process.isRunning();
    }

    String address() {
        return host() + ":" + port();
    }

    /** A field of {@code INFO replication}, or "" if it is absent. */
    String replication(String field) {
        return cli("INFO", "replication")
                .lines()
                .filter(line -> line.startsWith(field + ":"))
                .map(line -> line.substring(field.length() + 1))
                .findFirst()
                .orElse("");
    }

    boolean follows(RedisServer primary) {
        return isRunning() && replication("master_port").equals("" + primary.port());
    }

    @Override
    public void close() {
        owner.close();
    }
}
