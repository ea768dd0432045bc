package dev.idgen.hibernate;

import dev.idgen.core.Names;
import dev.idgen.hibernate.TakeoverSettings.Mode;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.generator.Generator;

/** The table that start-up logs about a takeover. */
final class TakeoverReport {

    private static final String ROW = "%n  %-36s %-10s %-20s %s";

    /** Hibernate's generators that count nothing, and ours. */
    private static final Pattern UNREMARKABLE = Pattern.compile(
            "dev\\.idgen\\.hibernate\\..*|org\\.hibernate\\..*(?i:assigned|foreign|uuid|composite|\\$).*");

    private final TakeoverSettings settings;
    private final List<String> rows = new ArrayList<>();

    /** Lists the entities that keep their generators, and refuses to go on if one should not have. */
    TakeoverReport(TakeoverSettings settings, SessionFactoryImplementor factory) {
        this.settings = settings;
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
                rows.add(ROW.formatted(
                        name, "custom", "-", "keeps " + generator.getClass().getName()));
            } else if (!settings.selects(entity.getMappedClass())) {
                rows.add(ROW.formatted(name, strategy, "-", "is excluded"));
            } else if (settings.mode() != Mode.DRY_RUN) {
                throw Takeover.hadNoEffect(name);
            }
        });
    }

    /** @param outcome the floor, or why the takeover would be refused */
    void add(MappedColumn column, String outcome) {
        String generator = column.property().generatorName();
        rows.add(ROW.formatted(
                column.property(),
                ReplacedGenerators.strategy(Objects.requireNonNull(column.replaced())),
                settings.mode() == Mode.ROLLING ? "rolling window" : generator.isEmpty() ? Names.DEFAULT : generator,
                outcome));
    }

    void log() {
        if (rows.isEmpty()) {
            return;
        }
        boolean dryRun = settings.mode() == Mode.DRY_RUN;
        String table = ROW.formatted("Entity", "Was", "Generator", "Starts above")
                + String.join("", rows.stream().sorted().toList());
        String cost = "%nAfter a takeover, ids no longer rise across instances. That breaks code that polls for"
                + " id > last, or sorts by id to get the order of creation. Every INSERT outside JPA, and an HQL insert-select, has to supply an id from idgen.";
        System.getLogger(Takeover.class.getName())
                .log(
                        Level.INFO,
                        dryRun
                                ? "Dry run: nothing has changed. A takeover would do this:" + table + cost.formatted()
                                : "These entities now get their ids from idgen:" + table);
    }
}
