package dev.idgen.sql;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;

/** The kind of database behind a connection. */
public enum Product {
    POSTGRESQL,
    MYSQL,
    MARIADB,
    H2,
    OTHER;

    public static Product of(Connection connection) throws SQLException {
        DatabaseMetaData database = connection.getMetaData();
        return switch (database.getDatabaseProductName()) {
            case "PostgreSQL" -> POSTGRESQL;
            // Either driver talks to either server.
            case "MySQL", "MariaDB" -> database.getDatabaseProductVersion().contains("MariaDB") ? MARIADB : MYSQL;
            case "H2" -> H2;
            default -> OTHER;
        };
    }
}
