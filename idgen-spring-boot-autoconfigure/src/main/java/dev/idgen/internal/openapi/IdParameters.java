package dev.idgen.internal.openapi;

import dev.idgen.PublicId;
import dev.idgen.internal.controllers.Handlers;
import dev.idgen.internal.json.JavaBean;
import dev.idgen.internal.json.JsonIds;
import dev.idgen.internal.json.JsonProperty;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.parameters.Parameter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.customizers.GlobalOperationCustomizer;
import org.springdoc.core.customizers.ParameterCustomizer;
import org.springframework.core.MethodParameter;
import org.springframework.web.method.HandlerMethod;

/**
 * Describes the ids in paths, queries and headers. Nothing marks a parameter as a wide id, so it counts as one if it is
 * named like one in the controller's types. A wrong guess costs little, since a URL holds text either way.
 */
public final class IdParameters implements ParameterCustomizer, GlobalOperationCustomizer {

    private final JsonIds ids;
    private final Map<Class<?>, List<JsonProperty>> wideIds = new ConcurrentHashMap<>();

    public IdParameters(JsonIds ids) {
        this.ids = ids;
    }

    @Override
    public @Nullable Parameter customize(@Nullable Parameter described, MethodParameter parameter) {
        if (described != null && parameter.hasParameterAnnotation(PublicId.class)) {
            described.setSchema(IdSchemas.asStrings(described.getSchema(), true));
        }
        return described;
    }

    @Override
    public Operation customize(Operation operation, HandlerMethod handler) {
        if (operation.getParameters() != null) {
            for (Parameter parameter : operation.getParameters()) {
                if (parameter.getName() != null
                        && isLong(parameter.getSchema())
                        && wideIdsOf(handler.getBeanType()).stream()
                                .anyMatch(id -> standsFor(parameter.getName(), id))) {
                    parameter.setSchema(IdSchemas.asStrings(parameter.getSchema(), false));
                }
            }
        }
        return operation;
    }

    private List<JsonProperty> wideIdsOf(Class<?> controller) {
        return wideIds.computeIfAbsent(
                controller,
                unused -> new Handlers(controller)
                        .classes()
                        .flatMap(type -> JavaBean.of(type).properties().stream())
                        .filter(ids::isWide)
                        .toList());
    }

    private static boolean isLong(@Nullable Schema<?> schema) {
        if (schema == null || schema.getItems() != null) {
            return schema != null && isLong(schema.getItems());
        }
        String types = schema.getType() + " " + schema.getTypes();
        return types.matches(".*(integer|number).*")
                && (schema.getFormat() == null || schema.getFormat().equals("int64"));
    }

    /** {@code PostView.id} has {@code id}, {@code ids}, {@code postId} and {@code post_ids}. */
    private static boolean standsFor(String parameter, JsonProperty id) {
        String name = singular(parameter);
        String own = singular(id.name());
        return name.endsWith(own)
                && JsonProperty.letters(id.owner().getSimpleName())
                        .startsWith(name.substring(0, name.length() - own.length()));
    }

    private static String singular(String name) {
        return JsonProperty.letters(name).replaceFirst("s$", "");
    }
}
