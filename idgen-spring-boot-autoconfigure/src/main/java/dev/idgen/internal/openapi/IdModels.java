package dev.idgen.internal.openapi;

import dev.idgen.internal.json.JavaBean;
import dev.idgen.internal.json.JsonIds;
import dev.idgen.internal.json.JsonProperty;
import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.core.converter.ModelConverter;
import io.swagger.v3.core.converter.ModelConverterContext;
import io.swagger.v3.core.util.Json;
import io.swagger.v3.oas.models.media.Schema;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Describes the ids in bodies and forms. */
@SuppressWarnings("rawtypes") // swagger's signatures are raw.
public final class IdModels implements ModelConverter {

    private final JsonIds ids;

    public IdModels(JsonIds ids) {
        this.ids = ids;
    }

    @Override
    public @Nullable Schema resolve(AnnotatedType type, ModelConverterContext context, Iterator<ModelConverter> chain) {
        Schema<?> schema = chain.hasNext() ? chain.next().resolve(type, context, chain) : null;
        if (schema == null || type.getType() == null) {
            return schema;
        }
        Class<?> raw = Json.mapper().constructType(type.getType()).getRawClass();
        if (JavaBean.isBean(raw) && ids.concerns(raw)) {
            String reference = schema.get$ref();
            change(
                    reference == null
                            ? schema
                            : context.getDefinedModels().get(reference.substring(reference.lastIndexOf('/') + 1)),
                    JavaBean.of(raw));
        }
        return schema;
    }

    private void change(@Nullable Schema<?> model, JavaBean bean) {
        if (model != null && model.getAllOf() != null) {
            model.getAllOf().forEach(part -> change(part, bean));
        }
        if (model != null && model.getProperties() != null) {
            model.getProperties().replaceAll((name, schema) -> {
                JsonProperty property = bean.called(name);
                if (property == null) {
                    return schema;
                }
                boolean isToken = property.publicId() != null;
                return isToken
                                || (ids.isWide(property)
                                        && !property.has("JsonFormat", "JsonSerialize", "JsonDeserialize"))
                        ? IdSchemas.asStrings(schema, isToken)
                        : schema;
            });
        }
    }
}
