package dev.idgen.internal.takeover;

import dev.idgen.IdRefusedException;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Which of the entities that the database numbers get idgen's ids. A selector is an entity's simple or full class name,
 * or a package.
 *
 * @param path where the settings stand, such as {@code idgen.jpa.takeover}
 * @param include all entities if it is empty
 * @param generators generator names by selector
 */
public record TakeoverSettings(
        String path, Mode mode, List<String> include, List<String> exclude, Map<String, String> generators) {

    public enum Mode {
        /** They keep their own generators. */
        NONE,
        /** They keep their own generators, and the log says what a takeover would do. */
        DRY_RUN,
        /** They get idgen's ids, and no instance with the old generators runs any more. */
        ALL_AT_ONCE,
        /** They get idgen's ids while instances with the old generators still run. */
        ROLLING
    }

    /** Whether the selected entities get idgen's ids. */
    public boolean fills() {
        return mode == Mode.ALL_AT_ONCE || mode == Mode.ROLLING;
    }

    public boolean selects(Class<?> entity) {
        return mode != Mode.NONE
                && !isRevision(entity)
                && (include.isEmpty() || include.stream().anyMatch(selector -> matches(selector, entity)))
                && exclude.stream().noneMatch(selector -> matches(selector, entity));
    }

    /** Envers needs revision numbers that rise across instances. */
    private static boolean isRevision(Class<?> entity) {
        return entity.getName().startsWith("org.hibernate.envers.")
                || Stream.of(entity.getAnnotations())
                        .anyMatch(annotation -> annotation
                                .annotationType()
                                .getName()
                                .matches("org\\.hibernate\\..*\\.(RevisionEntity|Changelog)"));
    }

    /** Returns the name that the most specific selector gives, or an empty one. */
    public String generatorFor(Class<?> entity) {
        return generators.keySet().stream()
                .filter(selector -> matches(selector, entity))
                .max(Comparator.comparing((String selector) -> selector.equalsIgnoreCase(entity.getSimpleName()))
                        .thenComparing(String::length))
                .map(generators::get)
                .orElse("")
                .strip();
    }

    /** Refuses the selectors that match none of the entities, since they are most likely misspelt. */
    public void checkAllMatch(Collection<? extends Class<?>> entities) {
        List<String> unmatched = Stream.of(include, exclude, generators.keySet())
                .flatMap(selectors -> selectors.stream())
                .filter(selector -> entities.stream().noneMatch(entity -> matches(selector, entity)))
                .toList();
        if (!unmatched.isEmpty()) {
            throw new IdRefusedException(
                    path + " names " + unmatched + ", but no entity matches.",
                    "Give an entity's simple or full class name, or a package.");
        }
    }

    private static boolean matches(String selector, Class<?> entity) {
        String wanted = dotted(selector.strip().replaceFirst("\\.\\*+$", ""));
        return dotted(entity.getSimpleName()).equals(wanted)
                || dotted(entity.getName()).startsWith(wanted);
    }

    private static String dotted(String name) {
        return name.replace('$', '.').replace("-", "").toLowerCase(Locale.ROOT) + ".";
    }
}
