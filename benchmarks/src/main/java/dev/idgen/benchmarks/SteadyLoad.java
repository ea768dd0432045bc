package dev.idgen.benchmarks;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.zaxxer.hikari.HikariDataSource;
import dev.idgen.IdGenerator;
import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import dev.idgen.servers.FaultProxy;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import me.ahoo.cosid.segment.SegmentChainId;
import org.springframework.context.ConfigurableApplicationContext;

/** Counts the calls that wait for a distant ledger, from a fresh start under a steady load. */
final class SteadyLoad {

    private static final long ROUND_TRIP_MILLIS = 20;
    private static final long WAITED_NANOS = MILLISECONDS.toNanos(2);

    private SteadyLoad() {}

    static void compare(Report report) {
        int millis = report.size(10_000, 20);
        for (int perMillisecond : report.smoke ? new int[] {1} : new int[] {50, 500}) {
            Database database = Engine.MARIADB.newDatabase();
            try (FaultProxy proxy = FaultProxy.to(database);
                    HikariDataSource pool = Apps.pool(database.through(proxy))) {
                proxy.latency(report.smoke ? 0 : ROUND_TRIP_MILLIS);
                String ours;
                try (ConfigurableApplicationContext app = Apps.start(database.through(proxy))) {
                    ours = waits(app.getBean(IdGenerator.class)::nextId, perMillisecond, millis);
                }
                String work = "A steady " + perMillisecond + ",000 ids/s for 10 s, ledger 20 ms away";
                for (long step : new long[] {Apps.COSID_DEFAULT_STEP, 1000}) {
                    try (SegmentChainId cosId = Apps.cosId(pool, "step" + step, step)) {
                        report.note(work, ours, "CosId, step " + step, waits(cosId::generate, perMillisecond, millis));
                    }
                }
            }
        }
    }

    private static String waits(LongSupplier generator, int perMillisecond, int millis) {
        int waited = 0;
        long start = System.nanoTime();
        for (int tick = 0; tick < millis; tick++) {
            LockSupport.parkNanos(start + MILLISECONDS.toNanos(tick) - System.nanoTime());
            for (int call = 0; call < perMillisecond; call++) {
                long before = System.nanoTime();
                long unused = generator.getAsLong();
                waited += System.nanoTime() - before > WAITED_NANOS ? 1 : 0;
            }
        }
        return waited + " calls waited";
    }
}
