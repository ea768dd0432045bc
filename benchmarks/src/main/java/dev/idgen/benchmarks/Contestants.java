package dev.idgen.benchmarks;

import com.zaxxer.hikari.HikariDataSource;
import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import java.util.ArrayDeque;
import java.util.Deque;
import me.ahoo.cosid.segment.SegmentChainId;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.springframework.context.ConfigurableApplicationContext;

/** Starts what one benchmark needs on MariaDB, whose SQL CosId speaks, and stops it afterwards. */
@State(Scope.Benchmark)
public class Contestants {

    private final Database database = Engine.MARIADB.newDatabase();
    private final HikariDataSource pool = Apps.pool(database);
    private final Deque<Runnable> stops = new ArrayDeque<>();

    ConfigurableApplicationContext idgen(String... settings) {
        ConfigurableApplicationContext context = Apps.start(database, settings);
        stops.push(context::close);
        return context;
    }

    SegmentChainId cosId(String name, long step) {
        SegmentChainId generator = Apps.cosId(pool, name, step);
        stops.push(generator::close);
        return generator;
    }

    @TearDown
    public void stop() {
        stops.forEach(Runnable::run);
        pool.close();
    }
}
