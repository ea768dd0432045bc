package dev.idgen.internal.publicid;

import static java.util.stream.Collectors.toSet;

import dev.idgen.PublicId;
import dev.idgen.PublicIds;
import dev.idgen.internal.json.Hidden;
import dev.idgen.internal.json.JsonIds;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Deque;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.core.convert.TypeDescriptor;
import org.springframework.core.convert.converter.ConditionalGenericConverter;
import org.springframework.core.convert.converter.ConverterRegistry;
import org.springframework.util.ClassUtils;

/**
 * Puts tokens into the links that {@code MvcUriComponentsBuilder} and Spring HATEOAS build from a controller's method, and
 * into views. They format an argument with the web stack's conversions, or with static ones outside a request.
 */
public final class LinkTokens implements BeanPostProcessor, DisposableBean {

    private static final Set<String> WEB_CONVERSIONS = Set.of("mvcConversionService", "webFluxConversionService");

    /** The fields that hold the static conversions, to which neither library has a way to add. */
    private static final Map<String, String> STATIC_CONVERSIONS = Map.of(
            "org.springframework.web.servlet.mvc.method.annotation.MvcUriComponentsBuilder",
                    "defaultUriComponentsContributor",
            "org.springframework.hateoas.server.mvc.WebMvcLinkBuilderFactory", "FALLBACK_CONVERSION_SERVICE",
            "org.springframework.hateoas.server.reactive.WebFluxLinkBuilder$CurrentRequest",
                    "FALLBACK_CONVERSION_SERVICE");

    /** The JVM's applications, the newest first. */
    private static final Deque<Supplier<PublicIds>> RUNNING = new ConcurrentLinkedDeque<>();

    private final Supplier<PublicIds> publicIds;

    public LinkTokens(Supplier<PublicIds> publicIds) {
        this.publicIds = publicIds;
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        if (WEB_CONVERSIONS.contains(name) && bean instanceof ConverterRegistry conversions) {
            conversions.addConverter(new Encoder(publicIds));
            RUNNING.addFirst(publicIds);
            StaticConversions.install();
        }
        return bean;
    }

    @Override
    public void destroy() {
        RUNNING.removeIf(publicIds::equals);
    }

    private static final class StaticConversions {
        private static boolean installed;

        static synchronized void install() {
            if (!installed) {
                installed = true;
                STATIC_CONVERSIONS.forEach(StaticConversions::addTo);
            }
        }

        private static void addTo(String type, String name) {
            Object holder;
            try {
                holder = Hidden.field(ClassUtils.forName(type, null), name);
            } catch (ClassNotFoundException | LinkageError absent) {
                return;
            }
            Object conversions = holder == null || holder instanceof ConverterRegistry
                    ? holder
                    : Hidden.field(holder, "conversionService");
            if (conversions instanceof ConverterRegistry registry) {
                registry.addConverter(new Encoder(() -> RUNNING.getFirst().get()));
            }
        }
    }

    private record Encoder(Supplier<PublicIds> publicIds) implements ConditionalGenericConverter {

        /** Each by itself, so that it comes before any formatter of the application's for that type. */
        @Override
        public Set<ConvertiblePair> getConvertibleTypes() {
            return Stream.of(Long.class, Integer.class, BigInteger.class, BigDecimal.class)
                    .map(type -> new ConvertiblePair(type, String.class))
                    .collect(toSet());
        }

        @Override
        public boolean matches(TypeDescriptor source, TypeDescriptor target) {
            return source.hasAnnotation(PublicId.class);
        }

        @Override
        public @Nullable Object convert(@Nullable Object id, TypeDescriptor source, TypeDescriptor target) {
            PublicId shown = source.getAnnotation(PublicId.class);
            return shown != null && id instanceof Number number
                    ? publicIds.get().encode(shown.value(), JsonIds.exactly(number))
                    : null;
        }
    }
}
