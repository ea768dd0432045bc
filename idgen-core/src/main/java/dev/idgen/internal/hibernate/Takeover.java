package dev.idgen.internal.hibernate;

import dev.idgen.IdRefusedException;
import dev.idgen.internal.column.IdProperty;
import dev.idgen.internal.takeover.TakeoverSettings;
import org.hibernate.Version;
import org.hibernate.boot.ResourceStreamLocator;
import org.hibernate.boot.spi.AdditionalMappingContributions;
import org.hibernate.boot.spi.AdditionalMappingContributor;
import org.hibernate.boot.spi.InFlightMetadataCollector;
import org.hibernate.boot.spi.MetadataBuildingContext;
import org.hibernate.mapping.BasicValue;
import org.hibernate.mapping.Component;
import org.hibernate.mapping.PersistentClass;
import org.hibernate.mapping.Property;
import org.hibernate.mapping.RootClass;

/** Gives {@code @GeneratedValue} entities idgen's ids. Hibernate loads it as a service. */
public final class Takeover implements AdditionalMappingContributor {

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
        PersistenceUnitIds unit =
                PersistenceUnitIds.find(context.getBootstrapContext().getServiceRegistry());
        if (unit == null || unit.takeover.mode() == TakeoverSettings.Mode.NONE) {
            return;
        }
        for (PersistentClass entity : metadata.getEntityBindingMap().values()) {
            if (entity instanceof RootClass root
                    && root.getMappedClass() != null
                    && unit.takeover.selects(root.getMappedClass())) {
                offer(unit, root);
            }
        }
    }

    private static void offer(PersistenceUnitIds unit, RootClass entity) {
        if (entity.getIdentifier() instanceof Component composite) {
            for (Property part : composite.getProperties()) {
                if (part.getValue() instanceof BasicValue value) {
                    swap(unit, entity, value, part.getName());
                }
            }
        } else if (entity.getIdentifier() instanceof BasicValue value && entity.hasIdentifierProperty()) {
            swap(unit, entity, value, entity.getIdentifierProperty().getName());
        }
    }

    private static void swap(PersistenceUnitIds unit, RootClass entity, BasicValue id, String name) {
        GeneratorSwap.install(id, original -> {
            // That leaves alone @MapsId, UUIDs and the application's own generators.
            if (ReplacedGenerators.strategy(original) == null) {
                return original;
            }
            IdProperty property = MappedTypes.property(
                    entity.getMappedClass(), name, id, unit.takeover.generatorFor(entity.getMappedClass()), "");
            MappedColumn column = unit.register(MappedColumn.id(entity, id, property, original));
            return unit.takeover.mode() == TakeoverSettings.Mode.DRY_RUN
                    ? original
                    : new EntityIdGenerator(column, false);
        });
    }

    static IdRefusedException hadNoEffect(String subject) {
        return new IdRefusedException(
                "The takeover had no effect on " + subject + " under Hibernate " + Version.getVersionString() + ".",
                "Use a Hibernate version from 6.6 to 7.4, or set idgen.jpa.takeover.mode to none and put"
                        + " @DistributedId on the ids.");
    }
}
