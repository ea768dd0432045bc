package dev.idgen.autoconfigure;

import dev.idgen.IdGenerationException;
import dev.idgen.IdRefusedException;
import dev.idgen.autoconfigure.IdgenSettings.Declared;
import dev.idgen.core.ManagedGenerator;
import dev.idgen.core.Names;
import dev.idgen.table.RollingWindow;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Holds one generator for all spellings of each name. */
final class GeneratorRegistry {

    /** Each name costs memory and a ledger row for good, and undeclared ones may come from user input. */
    static final int MOST_NAMES = 100_000;

    private final IdgenSettings settings;
    private final GeneratorFactory factory;
    private final Map<String, ManagedGenerator> byName = new ConcurrentHashMap<>();
    private final Map<String, ManagedGenerator> bySpelling = new ConcurrentHashMap<>();

    GeneratorRegistry(IdgenSettings settings, GeneratorFactory factory) {
        this.settings = settings;
        this.factory = factory;
    }

    ManagedGenerator get(String spelling) {
        ManagedGenerator known = bySpelling.get(spelling);
        if (known != null) {
            return known;
        }
        ManagedGenerator generator = find(Names.canonical(spelling), spelling);
        if (bySpelling.size() < 2 * MOST_NAMES) {
            bySpelling.put(spelling, generator);
        }
        return generator;
    }

    private synchronized ManagedGenerator find(String name, String spelling) {
        ManagedGenerator generator = byName.get(name);
        if (generator == null) {
            generator = factory.create(declaration(name, spelling));
            byName.put(name, generator);
        }
        return generator;
    }

    private Declared declaration(String name, String spelling) {
        Declared declared = settings.declared().get(name);
        if (declared != null) {
            return declared;
        }
        if (name.equals(Names.DEFAULT)) {
            return settings.undeclared(Names.DEFAULT);
        }
        if (!settings.properties().allowUndeclared()) {
            throw new IdRefusedException(
                    "No generator is declared as '" + spelling + "'. The declared ones are "
                            + settings.declared().values().stream()
                                    .map(Declared::name)
                                    .limit(50)
                                    .toList() + ".",
                    "Correct the name, declare it with a key such as idgen.generators." + spelling
                            + ".strategy, or set idgen.allow-undeclared.");
        }
        if (byName.size() >= MOST_NAMES) {
            throw new IdGenerationException("An application can have " + MOST_NAMES + " generator names, no more.");
        }
        return settings.undeclared(spelling);
    }

    ManagedGenerator window(RollingWindow window) {
        return byName.computeIfAbsent(window.name(), name -> factory.create(window));
    }

    Collection<ManagedGenerator> all() {
        return byName.values();
    }
}
