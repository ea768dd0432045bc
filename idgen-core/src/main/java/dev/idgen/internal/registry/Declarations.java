package dev.idgen.internal.registry;

import dev.idgen.internal.input.Names;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * The generators that an application may use.
 *
 * @param topLevel the settings of every generator that is not declared, the default one included
 * @param declared by their canonical names
 */
public record Declarations(
        GeneratorSettings topLevel, Map<String, GeneratorSettings> declared, boolean allowUndeclared) {

    /** The default generator counts as declared. */
    public boolean isDeclared(String spelling) {
        String name = Names.fold(spelling);
        return name.equals(Names.DEFAULT) || declared.containsKey(name);
    }

    public GeneratorSettings settingsOf(String spelling) {
        String name = Names.fold(spelling);
        return declared.getOrDefault(name, topLevel.named(name.equals(Names.DEFAULT) ? name : spelling));
    }

    public boolean anyHas(Strategy strategy) {
        return topLevel.strategy() == strategy
                || declared.values().stream().anyMatch(settings -> settings.strategy() == strategy);
    }

    /** Returns the declared generators and the default one, whose settings all undeclared ones have. */
    Map<String, GeneratorSettings> withDefault() {
        Map<String, GeneratorSettings> all = new LinkedHashMap<>(declared);
        all.putIfAbsent(Names.DEFAULT, settingsOf(Names.DEFAULT));
        return all;
    }

    /** Returns these declarations with each generator's settings changed. */
    public Declarations map(UnaryOperator<GeneratorSettings> change) {
        Map<String, GeneratorSettings> changed = new LinkedHashMap<>(declared);
        changed.replaceAll((name, settings) -> change.apply(settings));
        return new Declarations(change.apply(topLevel), changed, allowUndeclared);
    }
}
