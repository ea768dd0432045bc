package dev.idgen.servers;

import java.net.InetSocketAddress;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;

/** A database, and a user with admin rights on its server. Each helper opens its own connection. */
public record Database(String url, String username, String password) {
    /** An empty HSQLDB database in memory. It is no {@link Engine}, since every test of all engines would then take longer. */
    public static Database inHsqldb() {
        return new Database("jdbc:hsqldb:mem:" + uniqueName(), "SA", Flavor.PASSWORD);
    }

    public Connection connect() {
        return Unchecked.call(() -> DriverManager.getConnection(url, username, password));
    }

    public void execute(String... sql) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            for (String each : sql) {
                statement.execute(each);
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The first column of the only row. */
    public long queryLong(String sql) {
        List<Long> values = queryLongs(sql);
        if (values.size() != 1) {
            throw new IllegalStateException("Expected one row but got " + values.size() + " from: " + sql);
        }
        return values.get(0);
    }

    /** The first column of every row. SQL NULL reads as 0. */
    public List<Long> queryLongs(String sql) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            List<Long> values = new ArrayList<>();
            while (rows.next()) {
                values.add(rows.getLong(1));
            }
            return values;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    public String[] springProperties() {
        return new String[] {
            "spring.datasource.url=" + url,
            "spring.datasource.username=" + username,
            "spring.datasource.password=" + password
        };
    }

    /** This database, reached through a proxy. */
    public Database through(FaultProxy proxy) {
        return at(proxy.port());
    }

    /** This database's copy on a replica. */
    public Database on(DatabaseReplica replica) {
        return at(replica.server().port());
    }

    /** This database, with a parameter such as {@code "prepareThreshold=0"} added to its url. */
    public Database withParameter(String parameter) {
        return new Database(url + (url.contains("?") ? "&" : "?") + parameter, username, password);
    }

    /**
     * This MariaDB database, through a url that names several local servers.
     *
     * @param mode how the driver chooses among them, such as {@code sequential} or {@code loadbalance}
     */
    public Database onAnyOf(String mode, List<DatabaseServer> servers) {
        String hosts =
                servers.stream().map(each -> Loopback.HOST + ":" + each.port()).collect(Collectors.joining(","));
        return new Database(url.replaceFirst("//[^/]+", mode + "://" + hosts), username, password);
    }

    /** This database, as a new user who has only these rights on one table. */
    public Database asNewUser(String rights, String table) {
        String user = uniqueName();
        execute(
                "CREATE USER " + user
                        + (engine() == Engine.POSTGRESQL || engine() == Engine.H2 ? " PASSWORD '" : " IDENTIFIED BY '")
                        + password + "'",
                "GRANT " + rights + " ON " + table + " TO " + user);
        return new Database(url, user, password);
    }

    Engine engine() {
        return Engine.valueOf(url.split(":", 3)[1].toUpperCase(Locale.ROOT));
    }

    String name() {
        return url.replaceFirst(".*?//[^/]+/(\\w+).*", "$1");
    }

    InetSocketAddress address() {
        URI uri = URI.create(url.substring("jdbc:".length()));
        if (uri.getHost() == null) {
            throw new IllegalArgumentException(url + " is not on a network");
        }
        return new InetSocketAddress(uri.getHost(), uri.getPort());
    }

    /** Creates an empty database on the same server. */
    Database newSibling(String... clauses) {
        String name = uniqueName();
        execute("CREATE DATABASE " + name + " " + String.join(" ", clauses));
        return new Database(url.replaceFirst("(//[^/]+/)\\w+", "$1" + name), username, password);
    }

    boolean answers() {
        return queryLong("SELECT 1") == 1;
    }

    static String uniqueName() {
        return "test_" + Long.toHexString(ThreadLocalRandom.current().nextLong());
    }

    Database at(int port) {
        return new Database(url.replaceFirst("//[^/]+", "//" + Loopback.HOST + ":" + port), username, password);
    }
}
