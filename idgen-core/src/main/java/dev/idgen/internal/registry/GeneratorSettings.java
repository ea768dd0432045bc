package dev.idgen.internal.registry;

import dev.idgen.IdFormat;
import dev.idgen.internal.daily.DailySettings;
import dev.idgen.internal.generator.ManagedGenerator;
import dev.idgen.internal.input.Checks;
import dev.idgen.internal.input.Problems;
import dev.idgen.internal.segment.SegmentSettings;
import dev.idgen.snowflake.SnowflakeLayout;
import java.util.List;
import java.util.function.Supplier;

/**
 * One generator's settings, as the user gave them. They are checked when the generator is made.
 *
 * @param path where they stand, for messages
 */
public record GeneratorSettings(
        String name,
        String path,
        Strategy strategy,
        SegmentSettings segment,
        DailySettings daily,
        IdFormat format,
        List<DeclaredColumn> columns) {

    GeneratorSettings named(String other) {
        return new GeneratorSettings(other, path, strategy, segment, daily, format, columns);
    }

    public void check() {
        Problems.checkAll(
                () -> Checks.between(path + ".format.padding", format.padding(), 0, 64),
                this::checkPrefix,
                () -> segment.check(path),
                () -> {
                    if (strategy.isDaily()) {
                        daily.check(path);
                    }
                });
    }

    private void checkPrefix() {
        if (!format.prefix().matches("[^\\p{Cc}\\p{Z}]{0,64}")) {
            throw Checks.invalid(
                    path + ".format.prefix",
                    format.prefix(),
                    "up to 64 characters with no spaces (a .properties file needs Unicode escapes for those beyond Latin-1)");
        }
    }

    /** Whether its ids can pass what JavaScript reads exactly. */
    public boolean isWide(Supplier<SnowflakeLayout> layout) {
        return switch (strategy) {
            case SEGMENT -> segment.wide();
            case SNOWFLAKE -> layout.get().largestId() > ManagedGenerator.JAVASCRIPT_LIMIT;
            case REDIS_DAILY, SEGMENT_DAILY -> daily.isWide();
        };
    }
}
