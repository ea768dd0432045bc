package dev.idgen.internal.json.jackson;

import com.fasterxml.jackson.databind.Module;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.idgen.internal.json.SerializerSupport;
import java.util.function.Supplier;
import org.springframework.http.converter.json.AbstractJackson2HttpMessageConverter;

/** Adds the module to the Jackson 2 mappers that Boot did not build. */
public final class Jackson2Support extends SerializerSupport {

    private final Supplier<Module> modules;

    public Jackson2Support(Supplier<Module> modules) {
        this.modules = modules;
    }

    @Override
    protected Object adoptBean(Object bean) {
        // A mock has no configuration. A mapper that writes class names serves a cache, whose entries must stay
        // readable.
        if (bean instanceof ObjectMapper mapper
                && mapper.getSerializationConfig() != null
                && mapper.getSerializationConfig().getDefaultTyper(null) == null) {
            Module module = modules.get();
            if (!mapper.getRegisteredModuleIds().contains(module.getTypeId())) {
                mapper.registerModule(module);
            }
        }
        return bean;
    }

    @Override
    protected void adoptConverter(Object converter) {
        if (converter instanceof AbstractJackson2HttpMessageConverter jackson) {
            adoptBean(jackson.getObjectMapper());
        }
    }
}
