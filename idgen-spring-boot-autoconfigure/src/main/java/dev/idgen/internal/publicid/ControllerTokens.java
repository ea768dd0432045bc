package dev.idgen.internal.publicid;

import dev.idgen.PublicIds;
import dev.idgen.internal.json.SerializerSupport;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.springframework.beans.PropertyAccessorFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.core.convert.support.DefaultConversionService;
import org.springframework.util.ClassUtils;
import org.springframework.web.bind.support.ConfigurableWebBindingInitializer;

/** Makes the controllers of Spring MVC and WebFlux read tokens, whether Boot or the application sets those up. */
public final class ControllerTokens implements BeanPostProcessor {

    public static final List<String> ADAPTERS = List.of(
            SerializerSupport.MVC_ADAPTER,
            "org.springframework.web.reactive.result.method.annotation.RequestMappingHandlerAdapter");

    private final List<? extends Class<?>> adapters = ADAPTERS.stream()
            .filter(name -> ClassUtils.isPresent(name, null))
            .map(name -> ClassUtils.resolveClassName(name, null))
            .toList();
    private final Supplier<PublicIds> publicIds;

    public ControllerTokens(Supplier<PublicIds> publicIds) {
        this.publicIds = publicIds;
    }

    @Override
    public Object postProcessBeforeInitialization(Object bean, String name) {
        if (adapters.stream().anyMatch(adapter -> adapter.isInstance(bean))
                && PropertyAccessorFactory.forBeanPropertyAccess(bean).getPropertyValue("webBindingInitializer")
                        instanceof ConfigurableWebBindingInitializer binding
                // Adapters may share one, and a token must be decoded only once.
                && !(binding.getConversionService() instanceof TokenConversion)) {
            binding.setConversionService(new TokenConversion(
                    Objects.requireNonNullElse(
                            binding.getConversionService(), DefaultConversionService.getSharedInstance()),
                    publicIds));
        }
        return bean;
    }
}
