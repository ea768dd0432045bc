package dev.idgen.internal.properties;

import dev.idgen.internal.registry.Activity;
import dev.idgen.internal.registry.Strategy;
import dev.idgen.internal.takeover.TakeoverSettings;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.NestedConfigurationProperty;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Every {@code idgen.*} key. {@link IdgenSettings} binds it.
 *
 * @param enabled Whether idgen is active.
 * @param readOnly Whether this instance issues no ids and writes nothing. JSON types and public ids stay as they are.
 * @param strategy How the default generator, and any that does not say otherwise, makes its ids.
 * @param timeout Longest time that a call waits for an id before it throws.
 * @param allowUndeclared Whether a generator name that is not declared is created on first use, with the top-level
 *     settings.
 * @param generators Named generators. Each is a bean of that name, and inherits the top-level settings.
 */
@ConfigurationProperties("idgen")
public record IdgenProperties(
        @DefaultValue("true") boolean enabled,
        @DefaultValue("false") boolean readOnly,
        @DefaultValue("segment") Strategy strategy,
        @DefaultValue("3s") Duration timeout,
        @DefaultValue("false") boolean allowUndeclared,
        @DefaultValue @NestedConfigurationProperty GeneratorProperties.Segment segment,
        @DefaultValue @NestedConfigurationProperty GeneratorProperties.Daily daily,
        @DefaultValue @NestedConfigurationProperty GeneratorProperties.Format format,
        @DefaultValue @NestedConfigurationProperty SnowflakeProperties snowflake,
        @DefaultValue Map<String, GeneratorProperties> generators,
        @DefaultValue @NestedConfigurationProperty LedgerProperties ledger,
        @DefaultValue @NestedConfigurationProperty TableProperties tables,
        @DefaultValue @NestedConfigurationProperty JpaProperties jpa,
        @DefaultValue @NestedConfigurationProperty MybatisProperties mybatis,
        @DefaultValue @NestedConfigurationProperty MybatisPlusProperties mybatisPlus,
        @DefaultValue @NestedConfigurationProperty JsonProperties json,
        @DefaultValue @NestedConfigurationProperty PublicIdProperties publicIds) {

    Activity activity() {
        if (readOnly) {
            return Activity.READ_ONLY;
        }
        Set<TakeoverSettings.Mode> modes =
                EnumSet.of(jpa.takeover().mode(), mybatis.takeover().mode());
        modes.remove(TakeoverSettings.Mode.NONE);
        return modes.equals(Set.of(TakeoverSettings.Mode.DRY_RUN)) ? Activity.DRY_RUN : Activity.NORMAL;
    }
}
