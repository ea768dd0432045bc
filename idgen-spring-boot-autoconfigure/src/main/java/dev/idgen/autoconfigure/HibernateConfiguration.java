package dev.idgen.autoconfigure;

import dev.idgen.IdRefusedException;
import dev.idgen.hibernate.PersistenceUnitIds;
import dev.idgen.hibernate.TakeoverSettings;
import dev.idgen.table.ColumnService;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.orm.jpa.AbstractEntityManagerFactoryBean;

@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(name = {"org.hibernate.SessionFactory", "org.springframework.orm.jpa.JpaVendorAdapter"})
final class HibernateConfiguration {

    @Bean
    static PersistenceUnitConnector idgenPersistenceUnitConnector(ConfigurableListableBeanFactory beans) {
        return new PersistenceUnitConnector(beans);
    }

    /** Reaches every persistence unit, whether Boot or the application builds it. */
    static final class PersistenceUnitConnector implements BeanPostProcessor {

        private final ConfigurableListableBeanFactory beans;
        private final Map<AbstractEntityManagerFactoryBean, PersistenceUnitIds> units = new LinkedHashMap<>();

        PersistenceUnitConnector(ConfigurableListableBeanFactory beans) {
            this.beans = beans;
        }

        @Override
        public Object postProcessBeforeInitialization(Object bean, String name) {
            if (bean instanceof AbstractEntityManagerFactoryBean factory) {
                PersistenceUnitIds unit =
                        new PersistenceUnitIds(beans.getBean(ColumnService.class), factory.getDataSource(), takeover());
                factory.getJpaPropertyMap().put(PersistenceUnitIds.PROPERTY, unit);
                // So that a @PreDestroy method can still save an entity.
                beans.registerDependentBean("idgenColumnService", name);
                if (add(factory, unit)) {
                    beans.getBean(IdgenLifecycle.class).beforeReserving(this::bindAll);
                }
            }
            return bean;
        }

        /** Returns whether it is the first. */
        private synchronized boolean add(AbstractEntityManagerFactoryBean factory, PersistenceUnitIds unit) {
            units.put(factory, unit);
            return units.size() == 1;
        }

        private synchronized Map<AbstractEntityManagerFactoryBean, PersistenceUnitIds> units() {
            return new LinkedHashMap<>(units);
        }

        private void bindAll() {
            List<Class<?>> entities = new ArrayList<>();
            // This waits for a deferred bootstrap.
            units().keySet()
                    .forEach(factory -> factory.getNativeEntityManagerFactory()
                            .getMetamodel()
                            .getEntities()
                            .forEach(entity -> entities.add(entity.getJavaType())));
            List<String> unmatched = takeover().unmatched(entities);
            if (!unmatched.isEmpty()) {
                throw new IdRefusedException(
                        "idgen.jpa.takeover names " + unmatched + ", but no entity matches.",
                        "Give an entity's simple or full class name, or a package.");
            }
            units().values().forEach(PersistenceUnitIds::bind);
        }

        private TakeoverSettings takeover() {
            return beans.getBean(IdgenSettings.class)
                    .properties()
                    .jpa()
                    .takeover()
                    .settings();
        }
    }
}
