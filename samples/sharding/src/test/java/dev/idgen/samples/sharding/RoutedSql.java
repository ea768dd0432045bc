package dev.idgen.samples.sharding;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.shardingsphere.infra.database.core.connector.ConnectionProperties;
import org.apache.shardingsphere.infra.executor.sql.hook.SQLExecutionHook;

/** Sees each statement that ShardingSphere sends to a real database. */
public final class RoutedSql implements SQLExecutionHook {

    private static final Queue<String> SENT = new ConcurrentLinkedQueue<>();

    static List<String> during(Runnable work) {
        SENT.clear();
        work.run();
        return List.copyOf(SENT);
    }

    @Override
    public void start(String database, String sql, List<Object> values, ConnectionProperties target, boolean trunk) {
        SENT.add(database + ": " + sql);
    }

    @Override
    public void finishSuccess() {}

    @Override
    public void finishFailure(Exception cause) {}
}
