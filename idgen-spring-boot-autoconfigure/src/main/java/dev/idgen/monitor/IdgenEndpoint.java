package dev.idgen.monitor;

import dev.idgen.IdFormat;
import dev.idgen.IdGenerationException;
import dev.idgen.core.ManagedGenerator;
import dev.idgen.core.Names;
import dev.idgen.core.Reservations;
import dev.idgen.core.Supply;
import dev.idgen.daily.DailyKeys;
import dev.idgen.ledger.Ledger;
import dev.idgen.ledger.LedgerKeys;
import dev.idgen.snowflake.Snowflake;
import dev.idgen.snowflake.SnowflakeLayout;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.InvalidEndpointRequestException;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;

/** Lists generators and worker leases, and takes an id apart. It reads no public id, which would give that away. */
@Endpoint(id = "idgen")
public class IdgenEndpoint {

    private final Monitored monitored;

    public IdgenEndpoint(Monitored monitored) {
        this.monitored = monitored;
    }

    @ReadOperation
    public Map<String, Object> overview() {
        Map<String, Object> generators = new LinkedHashMap<>();
        monitored.declared().forEach(generator -> generators.put(generator.name(), describe(generator)));
        Map<String, Object> overview = new LinkedHashMap<>();
        overview.put("generators", generators);
        overview.put("undeclaredGenerators", monitored.undeclared().count());
        monitored.snowflake().ifPresent(snowflake -> overview.put("snowflake", describe(snowflake)));
        return overview;
    }

    private Map<String, Object> describe(ManagedGenerator generator) {
        Supply supply = generator.supply();
        Map<String, Object> description = new LinkedHashMap<>();
        description.put("strategy", monitored.strategy(generator));
        description.put("largestId", Long.toString(generator.limit()));
        description.put("issued", supply.issued());
        description.put("reserve", supply.reserve());
        description.put("used", supply.used());
        description.put(
                "properties",
                monitored.bindings().entrySet().stream()
                        .filter(bound -> bound.getValue().generator() instanceof ManagedGenerator own
                                && own.name().equals(generator.name()))
                        .map(bound -> bound.getKey().owner().getName() + "."
                                + bound.getKey().name())
                        .distinct()
                        .sorted()
                        .toList());
        return description;
    }

    private Map<String, Object> describe(Snowflake snowflake) {
        Map<String, Object> description = new LinkedHashMap<>();
        description.put("worker", snowflake.status().worker());
        description.put("epoch", snowflake.layout().epoch().toString());
        Reservations ledger = monitored.ledger().orElseThrow();
        try {
            description.put("leases", ledger.result(ledger.call(IdgenEndpoint::leases), ledger.deadline(), "Listing"));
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
        return Stream.concat(monitored.declared().stream(), monitored.undeclared())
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
        String signature = generator.signature();
        if (Monitored.isSnowflake(generator)) {
            SnowflakeLayout.Parts decoded =
                    monitored.snowflake().orElseThrow().layout().decode(id);
            parts.put("time", decoded.time().toString());
            parts.put("datacenterId", decoded.datacenterId());
            parts.put("workerId", decoded.workerId());
            parts.put("sequence", decoded.sequence());
        } else if (signature.startsWith(LedgerKeys.DAILY)) {
            long scale = DailyKeys.scale(signature);
            parts.put("date", Long.toString(id / scale));
            parts.put("number", id % scale);
        }
        return parts;
    }
}
