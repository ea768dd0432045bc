package dev.idgen.autoconfigure;

import dev.idgen.table.TableSettings;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * @param largestId Number that no existing id passes, for tables in databases that idgen cannot list and read.
 * @param confirmChange Changes of a table's generator whose old instances have all stopped, each as "(old) to (new)".
 *     The start-up failure gives the text.
 */
record TableProperties(
        @Nullable Long largestId, @DefaultValue List<String> confirmChange) {

    TableSettings settings() {
        if (largestId != null) {
            Checks.between("idgen.tables.largest-id", largestId, 0, Long.MAX_VALUE);
        }
        return new TableSettings(Optional.ofNullable(largestId), confirmChange);
    }
}
