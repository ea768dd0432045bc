package dev.idgen.internal.properties;

import dev.idgen.internal.takeover.TakeoverSettings;
import java.util.List;
import java.util.Map;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * @param mode Whether entities that the database numbers get their ids from idgen.
 * @param include Packages and entity classes to take over. Defaults to all.
 * @param exclude Packages and entity classes to leave alone.
 * @param generators Generator names by package or entity class. Other entities use the default generator.
 */
public record TakeoverProperties(
        @DefaultValue("none") TakeoverSettings.Mode mode,
        @DefaultValue List<String> include,
        @DefaultValue List<String> exclude,
        @DefaultValue Map<String, String> generators) {

    TakeoverSettings settings(String path) {
        return new TakeoverSettings(path, mode, include, exclude, generators);
    }
}
