package dev.idgen.internal.datajdbc;

import dev.idgen.IdRefusedException;
import dev.idgen.internal.column.Conversion;
import dev.idgen.internal.column.IdProperty;
import dev.idgen.internal.stack.IdField;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import org.springframework.core.convert.support.DefaultConversionService;
import org.springframework.data.jdbc.core.convert.JdbcCustomConversions;
import org.springframework.data.jdbc.core.mapping.JdbcValue;
import org.springframework.data.relational.core.mapping.RelationalMappingContext;
import org.springframework.data.relational.core.mapping.RelationalPersistentEntity;
import org.springframework.data.relational.core.mapping.RelationalPersistentProperty;
import org.springframework.data.relational.core.sql.SqlIdentifier;

/** The annotated properties of one mapping context, as it stores them: plainly, through a converter, or embedded. */
final class MappedFields {

    /** @param column without the prefix of an embedded owner */
    record Mapped(IdField field, RelationalPersistentProperty property, SqlIdentifier column) {}

    private final RelationalMappingContext mapping;
    private final List<JdbcCustomConversions> converters;
    private final Map<Class<?>, List<Mapped>> known = new ConcurrentHashMap<>();

    MappedFields(RelationalMappingContext mapping, List<JdbcCustomConversions> converters) {
        this.mapping = mapping;
        this.converters = converters;
    }

    List<Mapped> of(RelationalPersistentEntity<?> entity) {
        return known.computeIfAbsent(
                entity.getType(),
                type -> IdField.annotatedIn(type).stream()
                        .filter(field -> entity.getPersistentProperty(field.name()) != null)
                        .map(field -> map(field, entity.getRequiredPersistentProperty(field.name())))
                        .toList());
    }

    private Mapped map(IdField field, RelationalPersistentProperty property) {
        Optional<SqlIdentifier> column = columnOf(property);
        IdProperty filled = conversionOf(property.getType())
                .map(field.property()::convertedBy)
                .orElse(field.property());
        filled =
                filled.scopeType().map(this::storing).map(filled::scopeStoredBy).orElse(filled);
        if (column.isEmpty()) {
            filled = filled.refused(new IdRefusedException(
                    filled + " is not mapped to one column of its own.",
                    "Give its type a converter, or mark a value object @Embedded."));
        }
        return new Mapped(field.as(filled), property, column.orElseGet(property::getColumnName));
    }

    private Optional<SqlIdentifier> columnOf(RelationalPersistentProperty property) {
        if (!property.isEmbedded()) {
            return property.isEntity() ? Optional.empty() : Optional.of(property.getColumnName());
        }
        List<RelationalPersistentProperty> parts = StreamSupport.stream(
                        mapping.getRequiredPersistentEntity(property.getType()).spliterator(), false)
                .toList();
        return parts.size() == 1
                ? columnOf(parts.get(0)).map(column -> column.transform(property.getEmbeddedPrefix()::concat))
                : Optional.empty();
    }

    private Function<Object, @Nullable Object> storing(Class<?> scopeType) {
        Optional<Conversion> conversion = conversionOf(scopeType);
        return scope -> {
            Object stored =
                    conversion.isEmpty() ? scope : conversion.get().toStored().apply(scope);
            return stored instanceof JdbcValue typed ? typed.getValue() : stored;
        };
    }

    private Optional<Conversion> conversionOf(Class<?> type) {
        for (JdbcCustomConversions conversions : converters) {
            Class<?> stored = conversions.getCustomWriteTarget(type).orElse(null);
            if (stored != null) {
                DefaultConversionService service = new DefaultConversionService();
                conversions.registerConvertersIn(service);
                return Optional.of(new Conversion(
                        stored, value -> service.convert(value, type), value -> service.convert(value, stored)));
            }
        }
        return Optional.empty();
    }
}
