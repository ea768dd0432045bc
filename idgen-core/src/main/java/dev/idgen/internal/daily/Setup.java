package dev.idgen.internal.daily;

import dev.idgen.internal.generator.IdSpace;
import dev.idgen.internal.generator.IdSpan;
import dev.idgen.internal.generator.ScopeName;
import dev.idgen.internal.ledger.LedgerClient;
import dev.idgen.internal.ledger.LedgerKeys;
import dev.idgen.internal.segment.SegmentSettings;
import java.time.Clock;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All that the days of one counter have in common.
 *
 * @param scope null for the generator's own counter
 * @param floors gives the largest id among some that is in a row already
 */
record Setup(
        String name,
        DailySettings daily,
        SegmentSettings segment,
        Clock clock,
        LedgerClient client,
        @Nullable RedisLink redis,
        @Nullable ScopeName scope,
        Function<IdSpan, CompletableFuture<Long>> floors) {

    static Setup of(
            String name,
            DailySettings daily,
            SegmentSettings segment,
            Clock clock,
            LedgerClient client,
            @Nullable RedisLink redis) {
        return new Setup(
                name, daily, segment, clock, client, redis, null, span -> CompletableFuture.completedFuture(0L));
    }

    Setup in(ScopeName newScope, Function<IdSpan, CompletableFuture<Long>> rows) {
        return new Setup(name, daily, segment, clock, client, redis, newScope, rows);
    }

    IdSpace space() {
        return daily.spaceOf(name);
    }

    String key(long stamp) {
        String own = space().signature() + (daily.period() == Period.NEVER ? "" : ":" + stamp);
        return scope == null ? own : LedgerKeys.SCOPE + own + ":" + scope.inKey();
    }

    String subject() {
        return "generator '" + name + "'" + (scope == null ? "" : " in the scope " + scope);
    }
}
