package dev.idgen.autoconfigure;

import static dev.idgen.core.ManagedGenerator.JAVASCRIPT_LIMIT;

import dev.idgen.IdGenerator;
import dev.idgen.autoconfigure.JsonProperties.Strings;
import dev.idgen.core.ManagedGenerator;
import dev.idgen.core.Names;
import dev.idgen.daily.Period;
import dev.idgen.hibernate.TakeoverSettings;
import dev.idgen.json.JsonIds;
import dev.idgen.table.ColumnService;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.core.annotation.MergedAnnotations.SearchStrategy;

/** Tells from the generators which ids can pass what JavaScript reads exactly. It looks beans up late, as a mapper is made early. */
record WideIds(IdgenSettings settings, BeanFactory beans) implements JsonIds.Wide {

    @Override
    public boolean generator(String name) {
        Strings strings = settings.properties().json().idsAsStrings();
        if (strings != Strings.AUTO) {
            return strings == Strings.ALWAYS;
        }
        ColumnService columns = beans.getBeanProvider(ColumnService.class).getIfAvailable();
        return columns != null ? isWide(columns.generator(name)) : isDeclaredWide(name);
    }

    @Override
    public boolean takenOver(Class<?> type, String property) {
        if (settings.properties().jpa().takeover().mode() == TakeoverSettings.Mode.NONE
                || !MergedAnnotations.from(type, SearchStrategy.SUPERCLASS).isPresent("jakarta.persistence.Entity")) {
            return false;
        }
        ColumnService columns = beans.getBeanProvider(ColumnService.class).getIfAvailable();
        if (columns == null) {
            return false;
        }
        IdgenLifecycle lifecycle = beans.getBean(IdgenLifecycle.class);
        if (!lifecycle.isRunning()) {
            // A mapper keeps its first answer, so an entity written before the start must not find its id unbound.
            lifecycle.checkTables();
        }
        return columns.bindings().entrySet().stream()
                .filter(bound -> bound.getKey().owner().isAssignableFrom(type)
                        && bound.getKey().name().equals(property))
                .anyMatch(bound -> generator(bound.getKey().generatorName()));
    }

    /** The application's own generator could issue anything. */
    private static boolean isWide(IdGenerator generator) {
        return !(generator instanceof ManagedGenerator managed) || managed.limit() > JAVASCRIPT_LIMIT;
    }

    /** A test slice has the settings, but no generators. */
    private boolean isDeclaredWide(String name) {
        GeneratorProperties own = settings.declared()
                .getOrDefault(name.isEmpty() ? Names.DEFAULT : Names.fold(name), settings.undeclared(name))
                .properties();
        Period period = own.daily().period();
        return switch (own.strategy()) {
            case SEGMENT -> own.segment().wide();
            case SNOWFLAKE ->
                settings.properties().snowflake().settings().layout().largestId() > JAVASCRIPT_LIMIT;
            // JavaScript holds three digits fewer than a long.
            case REDIS_DAILY, SEGMENT_DAILY ->
                period != Period.NEVER && own.daily().digits() > period.mostDigits() - 3;
        };
    }
}
