package dev.idgen.table;

import dev.idgen.core.Names;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * @param largestId the floor for tables that cannot be read
 * @param confirmedChanges entries of the form {@code <old signature> to <new signature>}
 * @param parts the tables that a mapped table is split into, by its folded name
 * @param partsInUse collects the keys of the parts that some column has
 * @param rolling whether instances with the old generators still write to the tables that were taken over
 */
public record TableSettings(
        Optional<Long> largestId,
        List<String> confirmedChanges,
        Map<String, List<Part>> parts,
        Set<String> partsInUse,
        boolean rolling) {

    /**
     * @param name as the user wrote it
     * @param source null if the table is in the application's own databases
     */
    public record Part(String name, @Nullable Supplier<DataSource> source, String table) {}

    /** Returns the key under which a table's parts are listed. */
    public static String partsKey(String table) {
        return Names.fold(SqlNames.simple(table));
    }

    List<Part> partsOf(IdColumn column) {
        List<String> keys =
                column.tables().stream().map(TableSettings::partsKey).toList();
        partsInUse.addAll(keys);
        return keys.stream()
                .flatMap(key -> parts.getOrDefault(key, List.of()).stream())
                .toList();
    }

    public List<String> unusedParts() {
        return parts.keySet().stream().filter(key -> !partsInUse.contains(key)).toList();
    }

    boolean confirms(String change) {
        return confirmedChanges.stream().map(TableSettings::relaxed).anyMatch(relaxed(change)::equals);
    }

    private static String relaxed(String change) {
        return Names.fold(change.replaceAll("\\s", ""));
    }
}
