package dev.idgen.table;

import com.zaxxer.hikari.HikariDataSource;
import dev.idgen.sql.DataSources;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.springframework.util.ClassUtils;

/** Reads tables beside the application's pool, all of whose connections may be held by the callers that wait for it. */
final class SpareConnection {

    private static final boolean HIKARI =
            ClassUtils.isPresent("com.zaxxer.hikari.HikariDataSource", SpareConnection.class.getClassLoader());

    private SpareConnection() {}

    /** Only HikariCP can be copied exactly. A rough copy of another pool might see another schema. */
    static void use(DataSource source, Consumer<DataSource> work) {
        if (HIKARI && DataSources.unwrap(source) instanceof HikariDataSource pool && !DataSources.routes(source)) {
            try (HikariDataSource copy = new HikariDataSource()) {
                pool.copyStateTo(copy);
                copy.setPoolName("idgen-table-check");
                copy.setMinimumIdle(0);
                copy.setRegisterMbeans(false);
                copy.setMetricsTrackerFactory(null);
                work.accept(copy);
            }
        } else {
            work.accept(source);
        }
    }
}
