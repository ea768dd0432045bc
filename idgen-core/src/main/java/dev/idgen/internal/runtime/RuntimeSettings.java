package dev.idgen.internal.runtime;

import dev.idgen.internal.column.TableSettings;
import dev.idgen.internal.input.Checks;
import dev.idgen.internal.registry.Activity;
import dev.idgen.internal.registry.Declarations;
import java.time.Duration;

/**
 * All settings that do not depend on where they came from.
 *
 * @param timeout the longest time that a call waits for an id
 */
public record RuntimeSettings(Duration timeout, Declarations generators, TableSettings tables, Activity activity) {

    public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(3);

    public static void checkTimeout(Duration timeout) {
        Checks.between("idgen.timeout", timeout, Duration.ofMillis(50), Duration.ofHours(1));
    }
}
