package dev.idgen.servers;

/** A local database server that one test owns and may crash. Closing it also closes its replicas. */
public final class DatabaseServer implements AutoCloseable {
    private final Owner owner;
    private final Flavor flavor;
    private final ServerProcess process;

    private DatabaseServer(Owner owner, Flavor flavor) {
        this.owner = owner;
        this.flavor = flavor;
        this.process = owner.own(flavor.newProcess());
    }

    public static DatabaseServer start(Engine engine) {
        return Owner.build(owner -> {
            DatabaseServer server = new DatabaseServer(owner, Flavor.of(engine));
            server.flavor.initialize(server.process);
            server.start();
            return server;
        });
    }

    /** Starts again after {@link #kill}, on the same port and data, and waits until it answers. */
    public void start() {
        process.start(flavor.command(process), admin()::answers);
    }

    /** Sends SIGKILL. */
    public void kill() {
        process.kill();
    }

    public int port() {
        return process.port();
    }

    public Database newDatabase() {
        return admin().newSibling();
    }

    /** Starts an asynchronous replica and waits until it has caught up. */
    public DatabaseReplica replica() {
        FaultProxy link = owner.own(FaultProxy.to(admin()));
        DatabaseServer server = owner.own(new DatabaseServer(new Owner(), flavor));
        flavor.initializeReplica(server.process, link.port());
        server.start();
        server.admin().execute(flavor.follow(link.port()));
        DatabaseReplica replica = new DatabaseReplica(flavor, admin(), link, server);
        replica.awaitCaughtUp();
        return replica;
    }

    Database admin() {
        return new Database(flavor.adminUrl(Loopback.HOST, port()), Flavor.USER, Flavor.PASSWORD);
    }

    @Override
    public void close() {
        owner.close();
    }
}
