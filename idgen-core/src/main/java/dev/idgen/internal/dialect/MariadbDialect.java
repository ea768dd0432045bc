package dev.idgen.internal.dialect;

import dev.idgen.internal.sql.Sql;
import java.sql.DatabaseMetaData;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

final class MariadbDialect extends MysqlDialect {

    private static final Pattern NEXT_VALUE = Pattern.compile("nextval\\((`[^`]+`(?:\\.`[^`]+`)?)\\)");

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
    public Optional<DatabaseCounter> defaultCounter(Sql sql, String table, ResultSetMetaData shape)
            throws SQLException {
        String query =
                "SELECT column_default FROM information_schema.columns WHERE table_schema = ? AND table_name = ? AND column_name = ?";
        Matcher next = NEXT_VALUE.matcher(
                sql.text(query, shape.getCatalogName(1), shape.getTableName(1), shape.getColumnName(1)));
        return next.matches() ? sequence(sql, next.group(1)) : Optional.empty();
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
