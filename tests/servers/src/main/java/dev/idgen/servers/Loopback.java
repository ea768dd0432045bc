package dev.idgen.servers;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/** The only address that local servers listen on. */
final class Loopback {
    static final String HOST = "127.0.0.1";

    private static final Set<Integer> taken = ConcurrentHashMap.newKeySet();
    private static final FileChannel claims = Unchecked.call(() -> FileChannel.open(
            Path.of(System.getProperty("java.io.tmpdir"), "idgen-ports-" + System.getProperty("user.name")),
            StandardOpenOption.CREATE,
            StandardOpenOption.WRITE));

    private Loopback() {}

    /** A port below the ephemeral range, so no client socket takes it while its server is down. */
    static int freePort() {
        return ThreadLocalRandom.current()
                .ints(1_000, 10_000, 32_000)
                .filter(port -> taken.add(port) && claim(port) && isFree(port))
                .findFirst()
                .orElseThrow();
    }

    /** Keeps other test JVMs off the port until this one ends, also while no server listens on it. */
    private static boolean claim(int port) {
        return Unchecked.call(() -> claims.tryLock(port, 1, false) != null);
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
