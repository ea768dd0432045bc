package dev.idgen.internal.properties;

import dev.idgen.internal.input.Names;
import dev.idgen.internal.input.Problems;
import dev.idgen.internal.registry.Declarations;
import dev.idgen.internal.registry.GeneratorSettings;
import dev.idgen.internal.runtime.RuntimeSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.BindContext;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.PropertySourcesPlaceholdersResolver;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName.Form;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.IterableConfigurationPropertySource;
import org.springframework.boot.convert.ApplicationConversionService;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.core.env.Environment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/** Reads {@code idgen.*}: it refuses unknown keys, merges a name's spellings, and lets generators inherit the rest. */
public final class IdgenSettings {

    private static final ConfigurationPropertyName ROOT = ConfigurationPropertyName.of("idgen");
    private static final ConfigurationPropertyName GENERATORS = ROOT.append("generators");
    private static final int NAME = GENERATORS.getNumberOfElements();
    private static final Set<String> GENERATOR_KEYS = Set.of("strategy", "segment", "daily", "format", "columns");

    private static final Set<String> DEFAULT_GENERATOR_KEYS =
            Set.of("strategy", "segment", "daily", "format", "snowflake");

    private final List<ConfigurationPropertySource> sources = new ArrayList<>();
    private final IdgenProperties properties;
    private boolean setsDefaultGenerator;
    private final Map<String, GeneratorSettings> declared = new LinkedHashMap<>();
    private final Map<String, Set<String>> spellingsByName = new LinkedHashMap<>();

    public IdgenSettings(Environment environment) {
        ConfigurationPropertySources.get(environment).forEach(sources::add);
        Problems problems = new Problems();
        Map<String, List<ConfigurationPropertyName>> names = scan(problems);
        List<ConfigurationPropertySource> layers = new ArrayList<>(sources);
        layers.add(this::inherited);
        PropertySourcesPlaceholdersResolver placeholders = new PropertySourcesPlaceholdersResolver(environment);
        ApplicationConversionService conversions = new ApplicationConversionService();
        conversions.addConverter(
                String.class, Duration.class, text -> DurationStyle.detectAndParse(text.replaceAll("\\s", "")));
        Binder binder = new Binder(layers, placeholders, conversions);
        properties = binder.bindOrCreate(ROOT, Bindable.of(IdgenProperties.class), new SkipGenerators(problems));
        problems.attempt(() -> RuntimeSettings.checkTimeout(properties.timeout()));
        problems.attempt(() -> properties
                .ledger()
                .refuseStraySettings(binder.bind(LedgerProperties.Type.PROPERTY, String.class)
                        .isBound()));
        problems.attempt(() -> topLevel().check());
        names.forEach((key, spelt) -> problems.attempt(() -> {
            Set<String> spellings = new LinkedHashSet<>();
            spelt.forEach(each -> spellings.add(each.getElement(NAME, Form.ORIGINAL)));
            // Only a spelling with dashes finds a variable such as IDGEN_GENERATORS_ORDER_NO_STRATEGY.
            ConfigurationPropertyName path = Collections.max(
                    spelt,
                    Comparator.comparingLong(each ->
                            each.toString().chars().filter(c -> c == '-').count()));
            GeneratorProperties own =
                    binder.bindOrCreate(path, Bindable.of(GeneratorProperties.class), new UnreadableValues(problems));
            String name = spelt.get(spelt.size() - 1).getElement(NAME, Form.ORIGINAL);
            GeneratorSettings settings = own.settings(name, path.toString());
            settings.check();
            declared.put(key, settings);
            spellingsByName.put(name, spellings);
        }));
        problems.throwIfAny();
    }

    /** Checks all keys, and returns the spellings of each generator's path. */
    private Map<String, List<ConfigurationPropertyName>> scan(Problems problems) {
        Map<String, List<ConfigurationPropertyName>> names = new LinkedHashMap<>();
        for (ConfigurationPropertySource source : sources) {
            if (!(source instanceof IterableConfigurationPropertySource listed)) {
                continue;
            }
            // Variables such as Kubernetes' IDGEN_SERVICE_HOST are not ours to judge.
            boolean variables = source.getUnderlyingSource() instanceof SystemEnvironmentPropertySource;
            for (ConfigurationPropertyName name : listed.filter(ROOT::isAncestorOf)) {
                if (!variables) {
                    problems.attempt(
                            () -> KeyCheck.check(Objects.requireNonNull(source.getConfigurationProperty(name))));
                }
                setsDefaultGenerator |= DEFAULT_GENERATOR_KEYS.contains(name.getElement(1, Form.UNIFORM));
                if (GENERATORS.isAncestorOf(name)) {
                    ConfigurationPropertyName path = variables ? pathInVariable(name) : name.chop(NAME + 1);
                    names.computeIfAbsent(
                                    Names.canonical(path.getElement(NAME, Form.ORIGINAL)), key -> new ArrayList<>())
                            .add(path);
                }
            }
        }
        return names;
    }

    /** IDGEN_GENERATORS_ORDER_NO_STRATEGY is about order-no, though it arrives as order.no. */
    private static ConfigurationPropertyName pathInVariable(ConfigurationPropertyName name) {
        List<String> words = new ArrayList<>(List.of(name.getElement(NAME, Form.UNIFORM)));
        for (int i = NAME + 1;
                i < name.getNumberOfElements() && !GENERATOR_KEYS.contains(name.getElement(i, Form.UNIFORM));
                i++) {
            words.add(name.getElement(i, Form.UNIFORM));
        }
        return GENERATORS.append(String.join("-", words));
    }

    /** Answers {@code idgen.generators.<name>.<key>} with {@code idgen.<key>}. */
    private @Nullable ConfigurationProperty inherited(ConfigurationPropertyName name) {
        if (!GENERATORS.isAncestorOf(name) || name.getNumberOfElements() <= NAME + 1) {
            return null;
        }
        ConfigurationPropertyName topLevel = ROOT.append(name.subName(NAME + 1));
        return sources.stream()
                .map(source -> source.getConfigurationProperty(topLevel))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    public IdgenProperties properties() {
        return properties;
    }

    /** Whether the settings ask for the default generator or for a move of the ledger, whatever the code uses. */
    public boolean asksForDefaultGenerator() {
        return setsDefaultGenerator || properties.ledger().move().enabled();
    }

    /** Returns each declared generator's name, with all the ways in which the properties spell it. */
    public Map<String, Set<String>> spellings() {
        return spellingsByName;
    }

    private GeneratorSettings topLevel() {
        return new GeneratorProperties(
                        properties.strategy(), properties.segment(), properties.daily(), properties.format(), List.of())
                .settings(Names.DEFAULT, ROOT.toString());
    }

    public RuntimeSettings forRuntime() {
        return new RuntimeSettings(
                properties.timeout(),
                new Declarations(topLevel(), declared, properties.allowUndeclared()),
                properties.tables().settings(),
                properties.activity());
    }

    private static final class SkipGenerators extends UnreadableValues {
        SkipGenerators(Problems problems) {
            super(problems);
        }

        @Override
        public <T> @Nullable Bindable<T> onStart(
                ConfigurationPropertyName name, Bindable<T> target, BindContext context) {
            return GENERATORS.equals(name) ? null : target;
        }
    }
}
