package dev.idgen.internal.json.jackson;

import dev.idgen.internal.json.SerializerSupport;
import java.util.function.Supplier;
import org.springframework.util.ReflectionUtils;
import tools.jackson.databind.JacksonModule;
import tools.jackson.databind.ObjectMapper;

/** Adds the module to the Jackson 3 mappers that Boot did not build. They are immutable, so copies replace them. */
public final class Jackson3Support extends SerializerSupport {

    private final Supplier<JacksonModule> modules;

    public Jackson3Support(Supplier<JacksonModule> modules) {
        this.modules = modules;
    }

    @Override
    protected Object adoptBean(Object bean) {
        // A copy would lose a subclass. A mapper that writes class names serves a cache, whose entries must stay
        // readable.
        if (!(bean instanceof ObjectMapper mapper)
                || !mapper.getClass().getName().matches("tools\\.jackson\\.[\\w.]+")
                || mapper.serializationConfig().getDefaultTyper(null) != null) {
            return bean;
        }
        JacksonModule module = modules.get();
        return mapper.registeredModules().stream()
                        .anyMatch(other -> other.getRegistrationId().equals(module.getRegistrationId()))
                ? mapper
                : mapper.rebuild().addModule(module).build();
    }

    /** Spring's converters have no setter for their mapper. */
    @Override
    protected void adoptConverter(Object converter) {
        ReflectionUtils.doWithFields(
                converter.getClass(),
                field -> {
                    ReflectionUtils.makeAccessible(field);
                    Object mapper = field.get(converter);
                    if (mapper != null) {
                        field.set(converter, adoptBean(mapper));
                    }
                },
                field -> field.getName().equals("defaultMapper")
                        && ObjectMapper.class.isAssignableFrom(field.getType()));
    }
}
