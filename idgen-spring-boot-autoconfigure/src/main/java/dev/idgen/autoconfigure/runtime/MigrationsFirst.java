package dev.idgen.autoconfigure.runtime;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.context.weaving.LoadTimeWeaverAware;
import org.springframework.instrument.classloading.LoadTimeWeaver;
import org.springframework.util.ClassUtils;

/**
 * Runs Flyway before the other beans are made, as JPA does, if it is built from beans of the application's. Were one of
 * those made first, its generator would wait for Flyway, and Flyway for it.
 */
final class MigrationsFirst implements LoadTimeWeaverAware, InitializingBean {

    private static final List<String> PARTS_OF_FLYWAY = List.of(
            "org.flywaydb.core.api.migration.JavaMigration",
            "org.flywaydb.core.api.callback.Callback",
            "org.springframework.boot.autoconfigure.flyway.FlywayMigrationStrategy",
            "org.springframework.boot.flyway.autoconfigure.FlywayMigrationStrategy",
            "org.springframework.boot.autoconfigure.flyway.FlywayConfigurationCustomizer",
            "org.springframework.boot.flyway.autoconfigure.FlywayConfigurationCustomizer");

    private final ConfigurableListableBeanFactory beans;

    MigrationsFirst(ConfigurableListableBeanFactory beans) {
        this.beans = beans;
    }

    /** Spring makes the beans with this method first. */
    @Override
    public void setLoadTimeWeaver(LoadTimeWeaver weaver) {}

    @Override
    public void afterPropertiesSet() {
        if (PARTS_OF_FLYWAY.stream().anyMatch(this::hasApplicationBean)) {
            Migrations.initializers(beans)
                    .filter(name -> !beans.getMergedBeanDefinition(name).isLazyInit())
                    .forEach(beans::getBean);
        }
    }

    private boolean hasApplicationBean(String typeName) {
        ClassLoader loader = beans.getBeanClassLoader();
        if (!ClassUtils.isPresent(typeName, loader)) {
            return false;
        }
        return Stream.of(beans.getBeanNamesForType(ClassUtils.resolveClassName(typeName, loader), true, false))
                .anyMatch(name -> !isBoots(beans.getType(name, false), typeName));
    }

    /** Boot has customizers of its own, for single databases. */
    private static boolean isBoots(@Nullable Class<?> type, String typeName) {
        return type != null
                && !type.getName().equals(typeName)
                && type.getName().startsWith("org.springframework.boot.");
    }
}
