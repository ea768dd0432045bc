package dev.idgen.autoconfigure;

import dev.idgen.hibernate.TakeoverSettings;
import org.springframework.boot.context.properties.bind.DefaultValue;

record JpaProperties(@DefaultValue Takeover takeover) {

    /** @param mode Whether entities with GeneratedValue get their ids from idgen. */
    record Takeover(@DefaultValue("none") TakeoverSettings.Mode mode) {

        TakeoverSettings settings() {
            return new TakeoverSettings(mode);
        }
    }
}
