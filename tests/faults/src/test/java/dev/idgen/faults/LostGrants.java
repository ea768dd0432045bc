package dev.idgen.faults;

import dev.idgen.servers.Database;
import dev.idgen.servers.Redis;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Ids that were issued from grants which the ledger then loses. The rows of the "early" generators fall behind, and
 * those of the "late" ones, like one snowflake worker's, are lost altogether.
 */
final class LostGrants {

    private static final int IDS = 5000;
    private static final long SNOWFLAKE_EPOCH =
            Instant.parse("2026-01-01T00:00:00Z").toEpochMilli();
    private static final int SNOWFLAKE_TIME_SHIFT = 22;

    private final Map<String, Long> largest = new HashMap<>();
    private final Redis redis;

    LostGrants(Redis redis) {
        this.redis = redis;
    }

    Setup early(Database database) {
        return Setup.on(database).with(redis.springProperties()).declare("early-", Strategy.values());
    }

    Setup all(Database database) {
        return early(database).declare("late-", Strategy.values());
    }

    /** Call it once the ledger's copy has stopped following the database. */
    void issue(Database database) {
        try (App app = all(database).start()) {
            names().forEach(name -> largest.put(name, Collections.max(app.take(name, IDS))));
            // Had it lived on, it could have issued snowflake ids up to its ceiling.
            long ceiling =
                    database.queryLong("SELECT MAX(mark) FROM idgen_ledger WHERE name LIKE 'snowflake:worker:%'");
            largest.replaceAll((name, id) ->
                    name.endsWith("snowflake") ? ((ceiling - SNOWFLAKE_EPOCH + 1) << SNOWFLAKE_TIME_SHIFT) - 1 : id);
        }
        // A range that is left in Redis would hide what the ledger grants.
        redis.cli("FLUSHALL");
    }

    /** Returns the generators with which a fresh instance starts among the lost grants. */
    List<String> repeatedBy(Setup setup) {
        try (App fresh = setup.start()) {
            return names().stream()
                    .filter(name -> fresh.generator(name).nextId() <= largest.get(name))
                    .toList();
        }
    }

    static List<String> names() {
        return Stream.of("early-", "late-")
                .flatMap(prefix -> Strategy.ALL.stream().map(strategy -> prefix + strategy.key()))
                .toList();
    }
}
