package dev.idgen.internal.dialect;

import dev.idgen.internal.sql.Sql;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Optional;

final class MariadbDialect extends MysqlDialect {

    @Override
    boolean matches(DatabaseMetaData database) throws SQLException {
        return super.matches(database) && database.getDatabaseProductVersion().contains("MariaDB");
    }

    @Override
    public Optional<DatabaseCounter> sequence(Sql sql, String name) throws SQLException {
        return sql.number("SELECT next_not_cached_value - 1 FROM " + name)
                .map(last -> DatabaseCounter.of(
                        sql, name, last, to -> "DO SETVAL(" + name + ", " + to + ")", "DO SETVAL(" + name + ", 0, 0)"));
    }

    @Override
    String name() {
        return "MariaDB";
    }

    @Override
    String serverId() {
        return "@@global.server_id";
    }

    @Override
    String statusSchema() {
        return "information_schema";
    }
}
