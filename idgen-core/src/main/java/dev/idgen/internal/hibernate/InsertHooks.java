package dev.idgen.internal.hibernate;

import org.hibernate.boot.registry.StandardServiceRegistryBuilder;
import org.hibernate.cfg.QuerySettings;
import org.hibernate.service.spi.ServiceContributor;

/**
 * Lets idgen see the INSERT statements of HQL and the criteria API. That has to be arranged before the mapping is known;
 * statements for other entities pass through untouched. Hibernate loads it as a service.
 */
public final class InsertHooks implements ServiceContributor {

    @Override
    public void contribute(StandardServiceRegistryBuilder services) {
        if (services.getSettings().get(PersistenceUnitIds.PROPERTY) instanceof PersistenceUnitIds unit) {
            services.addInitiator(new InsertStrategies.Initiator(unit));
            if (!services.getSettings().containsKey(QuerySettings.SEMANTIC_QUERY_TRANSLATOR)) {
                services.applySetting(QuerySettings.SEMANTIC_QUERY_TRANSLATOR, InsertTranslators.class.getName());
            }
        }
    }
}
