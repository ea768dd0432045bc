package dev.idgen.servers;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/** The only address that local servers listen on. */
final class Loopback {
    static final String HOST = "127.0.0.1";

    private static final Set<Integer> taken = ConcurrentHashMap.newKeySet();

    private Loopback() {}

    /** A port below the ephemeral range, so no client socket takes it while its server is down. */
    static int freePort() {
        return ThreadLocalRandom.current()
                .ints(1_000, 10_000, 32_000)
                .filter(port -> taken.add(port) && isFree(port))
                .findFirst()
                .orElseThrow();
    }

    private static boolean isFree(int port) {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
