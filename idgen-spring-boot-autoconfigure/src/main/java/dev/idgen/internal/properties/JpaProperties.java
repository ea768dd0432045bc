package dev.idgen.internal.properties;

import dev.idgen.internal.takeover.TakeoverSettings;
import org.springframework.boot.context.properties.NestedConfigurationProperty;
import org.springframework.boot.context.properties.bind.DefaultValue;

public record JpaProperties(
        @DefaultValue @NestedConfigurationProperty TakeoverProperties takeover) {

    public TakeoverSettings settings() {
        return takeover.settings("idgen.jpa.takeover");
    }
}
