package dev.idgen.internal.column;

import dev.idgen.internal.input.Names;
import java.util.List;
import java.util.Optional;

/**
 * @param largestId the floor for tables that cannot be read
 * @param confirmedChanges entries of the form {@code <old signature> to <new signature>}
 * @param parksCounters whether the database's own counters are moved out of the way of idgen's ids
 */
public record TableSettings(
        Optional<Long> largestId, List<String> confirmedChanges, boolean parksCounters, ClaimSettings claims) {

    public static final TableSettings DEFAULT =
            new TableSettings(Optional.empty(), List.of(), true, ClaimSettings.NONE);

    public TableSettings with(ClaimSettings other) {
        return new TableSettings(largestId, confirmedChanges, parksCounters, other);
    }

    /** Returns these settings for an application that must leave the tables as they are. */
    public TableSettings withoutParking() {
        return new TableSettings(largestId, confirmedChanges, false, claims);
    }

    public boolean confirms(String change) {
        return confirmedChanges.stream().map(TableSettings::relaxed).anyMatch(relaxed(change)::equals);
    }

    private static String relaxed(String change) {
        return Names.fold(change.replaceAll("\\s", ""));
    }
}
