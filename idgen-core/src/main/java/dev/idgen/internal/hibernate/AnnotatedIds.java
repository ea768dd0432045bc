package dev.idgen.internal.hibernate;

import org.hibernate.boot.ResourceStreamLocator;
import org.hibernate.boot.spi.AdditionalMappingContributions;
import org.hibernate.boot.spi.AdditionalMappingContributor;
import org.hibernate.boot.spi.InFlightMetadataCollector;
import org.hibernate.boot.spi.MetadataBuildingContext;
import org.hibernate.mapping.PersistentClass;
import org.hibernate.mapping.RootClass;
import org.hibernate.mapping.SimpleValue;

/** Gives each entity whose whole id is annotated an {@link EntityIdGenerator}. Hibernate loads it as a service. */
public final class AnnotatedIds implements AdditionalMappingContributor {

    @Override
    public String getContributorName() {
        return "idgen";
    }

    @Override
    public void contribute(
            AdditionalMappingContributions contributions,
            InFlightMetadataCollector metadata,
            ResourceStreamLocator resources,
            MetadataBuildingContext context) {
        if (PersistenceUnitIds.find(context.getBootstrapContext().getServiceRegistry()) == null) {
            return;
        }
        for (PersistentClass entity : metadata.getEntityBindingMap().values()) {
            if (entity instanceof RootClass
                    && isAnnotated(entity)
                    && entity.getIdentifier() instanceof SimpleValue id) {
                GeneratorSwap.wrap(
                        id, original -> original instanceof DistributedIdGenerator own ? own.forEntity() : original);
            }
        }
    }

    private static boolean isAnnotated(PersistentClass entity) {
        return entity.getMappedClass() != null
                && entity.hasIdentifierProperty()
                && Annotations.on(
                                entity.getMappedClass(),
                                entity.getIdentifierProperty().getName())
                        .isPresent();
    }
}
