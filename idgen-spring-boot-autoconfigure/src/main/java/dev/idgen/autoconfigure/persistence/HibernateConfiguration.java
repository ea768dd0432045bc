package dev.idgen.autoconfigure.persistence;

import dev.idgen.internal.jpa.OldHibernateCheck;
import dev.idgen.internal.jpa.PersistenceUnitConnector;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(name = {"org.hibernate.SessionFactory", "org.springframework.orm.jpa.JpaVendorAdapter"})
final class HibernateConfiguration {

    private static final String SINCE_6_6 = "org.hibernate.annotations.ConcreteProxy";

    @Bean
    @ConditionalOnMissingClass(SINCE_6_6)
    static OldHibernateCheck idgenOldHibernateCheck(ConfigurableListableBeanFactory beans) {
        return new OldHibernateCheck(beans);
    }

    @Bean
    @ConditionalOnClass(name = SINCE_6_6)
    static PersistenceUnitConnector idgenPersistenceUnitConnector(ConfigurableListableBeanFactory beans) {
        return new PersistenceUnitConnector(beans);
    }
}
