package dev.idgen.internal.hibernate;

import dev.idgen.internal.column.IdColumn;
import dev.idgen.internal.column.IdProperty;
import dev.idgen.internal.column.TakeoverReport;
import dev.idgen.internal.takeover.TakeoverSettings;
import dev.idgen.internal.takeover.TakeoverSettings.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.hibernate.boot.Metadata;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.generator.Generator;
import org.hibernate.mapping.PersistentClass;
import org.hibernate.mapping.RootClass;

/** The entities of one session factory that keep their own generators. */
record KeptGenerators(TakeoverSettings settings, SessionFactoryImplementor factory) {

    /** Hibernate's generators that count nothing, and ours. */
    private static final Pattern UNREMARKABLE = Pattern.compile(
            "dev\\.idgen\\.internal\\.hibernate\\..*|org\\.hibernate\\..*(?i:assigned|foreign|uuid|composite|\\$).*");

    /** Returns the id columns that Hibernate's own counting generators fill. */
    List<IdColumn> leftToDatabase(Metadata mapping) {
        List<IdColumn> columns = new ArrayList<>();
        for (PersistentClass entity : mapping.getEntityBindings()) {
            Generator generator = factory.getMappingMetamodel()
                    .getEntityDescriptor(entity.getEntityName())
                    .getGenerator();
            if (entity instanceof RootClass && ReplacedGenerators.strategy(generator) != null) {
                boolean narrow = entity.getIdentifier().getType().getReturnedClass() == Integer.class;
                IdProperty id = IdProperty.unmapped(entity.getEntityName(), narrow ? Integer.class : Long.class, "");
                columns.add(MappedColumn.id(entity, entity.getIdentifier(), id, generator)
                        .describe(factory.getSqlStringGenerationContext(), settings));
            }
        }
        return columns;
    }

    /** Lists them, and refuses to go on if one should not have kept its generator. */
    void addTo(TakeoverReport report) {
        factory.getMappingMetamodel().forEachEntityDescriptor(entity -> {
            Generator generator = entity.getGenerator();
            if (settings.mode() == Mode.NONE
                    || !entity.getEntityName().equals(entity.getRootEntityName())
                    || generator == null
                    || UNREMARKABLE.matcher(generator.getClass().getName()).matches()) {
                return;
            }
            String strategy = ReplacedGenerators.strategy(generator);
            String name = entity.getMappedClass().getSimpleName();
            if (strategy == null) {
                report.leftAlone(name, "custom", "keeps " + generator.getClass().getName());
            } else if (!settings.selects(entity.getMappedClass())) {
                report.leftAlone(name, strategy, "is excluded");
            } else if (settings.mode() != Mode.DRY_RUN) {
                throw Takeover.hadNoEffect(name);
            }
        });
    }
}
