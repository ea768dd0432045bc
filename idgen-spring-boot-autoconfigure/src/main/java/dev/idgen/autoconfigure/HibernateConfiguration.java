package dev.idgen.autoconfigure;

import dev.idgen.hibernate.PersistenceUnitIds;
import dev.idgen.table.ColumnService;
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
    record PersistenceUnitConnector(ConfigurableListableBeanFactory beans) implements BeanPostProcessor {

        @Override
        public Object postProcessBeforeInitialization(Object bean, String name) {
            if (bean instanceof AbstractEntityManagerFactoryBean factory) {
                JpaProperties jpa =
                        beans.getBean(IdgenSettings.class).properties().jpa();
                PersistenceUnitIds unit = new PersistenceUnitIds(
                        beans.getBean(ColumnService.class),
                        factory.getDataSource(),
                        jpa.takeover().settings());
                factory.getJpaPropertyMap().put(PersistenceUnitIds.PROPERTY, unit);
                // So that a @PreDestroy method can still save an entity.
                beans.registerDependentBean("idgenColumnService", name);
                beans.getBean(IdgenLifecycle.class).beforeReserving(() -> {
                    // Waits for a deferred bootstrap.
                    var unused = factory.getNativeEntityManagerFactory();
                    unit.bind();
                });
            }
            return bean;
        }
    }
}
