package dev.idgen.servers;

/** A Redis that a test can connect to and send commands to. */
public interface Redis {
    /** A standalone Redis, which starts on first use and stops when the JVM exits. */
    static Redis shared() {
        return SharedRedis.get();
    }

    String host();

    int port();

    /** Runs a command with redis-cli and returns its output, one value a line. Throws on an error reply. */
    String cli(String... args);

    default String[] springProperties() {
        return new String[] {"spring.data.redis.host=" + host(), "spring.data.redis.port=" + port()};
    }
}
