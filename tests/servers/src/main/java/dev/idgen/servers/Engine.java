package dev.idgen.servers;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The databases that the tests run on. */
public enum Engine {
    POSTGRESQL,
    MYSQL,
    MARIADB,
    H2;

    private static final Map<Engine, Database> sharedServers = new ConcurrentHashMap<>();

    /** An empty database on a shared server, which starts on first use and stops when the JVM exits. */
    public Database newDatabase() {
        if (this == H2) {
            return new Database("jdbc:h2:mem:" + Database.uniqueName() + ";DB_CLOSE_DELAY=-1", "sa", Flavor.PASSWORD);
        }
        return sharedServers.computeIfAbsent(this, Engine::startShared).newSibling();
    }

    private Database startShared() {
        return Containers.available()
                ? Containers.database(this)
                : DatabaseServer.start(this).admin();
    }
}
