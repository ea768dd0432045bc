package dev.idgen.servers;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The MySQL that scripts/install-servers installs. PATH is not searched, since Debian's mysqld is MariaDB. */
final class MySqlFlavor extends BinlogFlavor {
    @Override
    public String adminUrl(String host, int port) {
        return "jdbc:mysql://" + host + ":" + port + "/mysql?sslMode=DISABLED&allowPublicKeyRetrieval=true";
    }

    @Override
    public ServerProcess newProcess() {
        // Another user could not read the binary in root's home.
        return new ServerProcess(false, "KILL");
    }

    @Override
    public void initialize(ServerProcess process) {
        List<String> command = new ArrayList<>(server(process));
        command.add("--initialize-insecure");
        process.run(command);
    }

    @Override
    List<String> server(ServerProcess process) {
        String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
        String mysqld = Programs.find("mysqld", Stream.of(Path.of(home, ".cache/idgen/mysql/bin")));
        return withStorageOptions(
                mysqld,
                process,
                "--user=" + System.getProperty("user.name"),
                "--innodb-redo-log-capacity=16M",
                "--innodb-flush-method=nosync",
                "--auto-generate-certs=OFF",
                "--mysqlx=OFF");
    }

    @Override
    public String[] follow(int primaryPort) {
        String source = "SOURCE_HOST='%s', SOURCE_PORT=%s, SOURCE_USER='%s', SOURCE_PASSWORD='%s'"
                .formatted(Loopback.HOST, primaryPort, USER, PASSWORD);
        return new String[] {
            "CHANGE REPLICATION SOURCE TO " + source + ", SOURCE_CONNECT_RETRY=1, GET_SOURCE_PUBLIC_KEY=1",
            "START REPLICA"
        };
    }
}
