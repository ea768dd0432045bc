package dev.idgen.monitor;

import dev.idgen.IdFormat;
import dev.idgen.IdGenerationException;
import dev.idgen.internal.daily.DailySpace;
import dev.idgen.internal.generator.GeneratorStats;
import dev.idgen.internal.generator.ManagedGenerator;
import dev.idgen.internal.input.Names;
import dev.idgen.internal.ledger.LedgerClient;
import dev.idgen.internal.ledger.LedgerKeys;
import dev.idgen.internal.runtime.IdgenRuntime;
import dev.idgen.internal.snowflake.Snowflake;
import dev.idgen.internal.snowflake.SnowflakeSpace;
import dev.idgen.ledger.Ledger;
import dev.idgen.snowflake.SnowflakeLayout;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.actuate.endpoint.InvalidEndpointRequestException;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;

/** Lists generators and worker leases, and takes an id apart. It reads no public id, which would give that away. */
@Endpoint(id = "idgen")
public class IdgenEndpoint {

    private final IdgenRuntime runtime;

    /** @param beans the application context in which idgen runs */
    public IdgenEndpoint(BeanFactory beans) {
        this.runtime = beans.getBean(IdgenRuntime.class);
    }

    @ReadOperation
    public Map<String, Object> overview() {
        Map<String, Object> generators = new LinkedHashMap<>();
        runtime.generators().declared().forEach(generator -> generators.put(generator.name(), describe(generator)));
        Map<String, Object> overview = new LinkedHashMap<>();
        overview.put("generators", generators);
        overview.put("undeclaredGenerators", runtime.generators().undeclared().count());
        runtime.snowflakeInUse().ifPresent(snowflake -> overview.put("snowflake", describe(snowflake)));
        return overview;
    }

    private Map<String, Object> describe(ManagedGenerator generator) {
        GeneratorStats stats = generator.statsWithScopes();
        Map<String, Object> description = new LinkedHashMap<>();
        description.put(
                "strategy",
                runtime.generators()
                        .declarations()
                        .settingsOf(generator.name())
                        .strategy()
                        .spelling());
        description.put("largestId", Long.toString(generator.limit()));
        description.put("issued", stats.issued());
        description.put("reserve", stats.reserve());
        description.put("used", stats.used());
        description.put(
                "properties",
                runtime.columns()
                        .bound()
                        .filter(bound -> bound.managedGenerator()
                                .filter(own -> own.name().equals(generator.name()))
                                .isPresent())
                        .map(bound -> bound.column().property())
                        .map(property -> property.owner().getName() + "." + property.name())
                        .distinct()
                        .sorted()
                        .toList());
        return description;
    }

    private Map<String, Object> describe(Snowflake snowflake) {
        Map<String, Object> description = new LinkedHashMap<>();
        description.put("worker", snowflake.status().worker());
        description.put("epoch", snowflake.layout().epoch().toString());
        LedgerClient ledger = runtime.ledgerInUse().orElseThrow();
        try {
            description.put(
                    "leases",
                    ledger.deadlines()
                            .result(
                                    ledger.call(IdgenEndpoint::leases),
                                    ledger.deadlines().forCall(),
                                    "Listing"));
        } catch (IdGenerationException e) {
            description.put("error", "The leases are unknown, since the ledger is failing.");
        }
        return description;
    }

    private static List<Map<String, Object>> leases(Ledger ledger) {
        long now = ledger.currentTimeMillis();
        return ledger.list(LedgerKeys.WORKER).stream()
                .filter(row -> !row.note().isEmpty() && row.mark() >= now)
                .map(row -> Map.<String, Object>of(
                        "worker", Integer.valueOf(row.key().substring(LedgerKeys.WORKER.length())),
                        "until", Instant.ofEpochMilli(row.mark()).toString()))
                .sorted(Comparator.comparing(lease -> (Integer) lease.getOrDefault("worker", 0)))
                .toList();
    }

    /**
     * @param id in the generator's format, or decimal
     * @return null, which is a 404, if there is no such generator
     */
    @ReadOperation
    public @Nullable Map<String, Object> decode(@Selector String generator, @Selector String id) {
        return runtime.generators()
                .all()
                .filter(known -> Names.fold(known.name()).equals(Names.fold(generator)))
                .findFirst()
                .map(known -> parts(known, parse(known, id)))
                .orElse(null);
    }

    private static long parse(ManagedGenerator generator, String text) {
        OptionalLong formatted = generator.format().tryParse(text);
        long id = formatted.orElseGet(() -> IdFormat.PLAIN.tryParse(text).orElse(0));
        if (id < 1 || id > generator.limit()) {
            String reason = "That is not an id of " + generator;
            throw new InvalidEndpointRequestException(reason, reason);
        }
        return id;
    }

    private Map<String, Object> parts(ManagedGenerator generator, long id) {
        Map<String, Object> parts = new LinkedHashMap<>();
        parts.put("id", Long.toString(id));
        parts.put("text", generator.format().format(id));

        if (generator.space() instanceof SnowflakeSpace) {
            SnowflakeLayout.Parts decoded =
                    runtime.snowflakeInUse().orElseThrow().layout().decode(id);
            parts.put("time", decoded.time().toString());
            parts.put("datacenterId", decoded.datacenterId());
            parts.put("workerId", decoded.workerId());
            parts.put("sequence", decoded.sequence());
        } else if (generator.space() instanceof DailySpace daily) {
            long scale = daily.scale();
            parts.put("date", Long.toString(id / scale));
            parts.put("number", id % scale);
        }
        return parts;
    }
}
