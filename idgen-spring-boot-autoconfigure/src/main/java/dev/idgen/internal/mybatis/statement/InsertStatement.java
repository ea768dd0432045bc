package dev.idgen.internal.mybatis.statement;

import dev.idgen.internal.column.IdProperty;
import dev.idgen.internal.mybatis.mapping.Entities;
import dev.idgen.internal.mybatis.mapping.MappedEntity;
import dev.idgen.internal.mybatis.sql.Insert;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.mapping.MappedStatement;
import org.springframework.util.StringUtils;

/**
 * A mapped INSERT, as far as it is known without arguments.
 *
 * @param mapper its interface, or {@code Void} if it has none
 */
public record InsertStatement(
        MappedStatement mapped, Class<?> mapper, Template template, KeySource keys, DeclaredTypes types) {

    public static InsertStatement of(MappedStatement mapped, Entities entities) {
        Class<?> mapper = mapperOf(mapped);
        Optional<MappedEntity> entity = entities.insertedByLibrary(mapped, mapper);
        return new InsertStatement(
                mapped,
                mapper,
                entity.map(known -> Template.into(known.table(), Template.Kind.LIBRARY))
                        .orElseGet(() -> Template.of(mapped)),
                entity.map(known -> flexKeys(mapped, known)).orElseGet(() -> KeySource.of(mapped)),
                new DeclaredTypes(mapped, mapper));
    }

    private static Class<?> mapperOf(MappedStatement statement) {
        String namespace =
                statement.getId().substring(0, Math.max(0, statement.getId().lastIndexOf('.')));
        return List.copyOf(statement.getConfiguration().getMapperRegistry().getMappers()).stream()
                .filter(mapper -> mapper.getName().equals(namespace))
                .findFirst()
                .orElse(Void.class);
    }

    /** Flex wraps its key generators in classes of its own, so its mapping tells more than they do. */
    private static KeySource flexKeys(MappedStatement statement, MappedEntity entity) {
        if (statement.getId().endsWith("WithPk")) {
            return KeySource.named(KeySource.Kind.NONE, List.of());
        }
        String argument = statement.getId().endsWith("Batch") ? FlexParameters.ENTITIES : FlexParameters.ENTITY;
        if (entity.numberedKey() != null) {
            return KeySource.named(KeySource.Kind.DRIVER, List.of(argument + "." + entity.numberedKey()));
        }
        return KeySource.named(
                KeySource.Kind.BEFORE,
                entity.assignedKeys().keySet().stream()
                        .filter(key -> "Sequence".equals(entity.assignedKeys().get(key)))
                        .toList());
    }

    /** Whether its key is this property. Another class among the arguments may have one of the same name. */
    public boolean asksFor(IdProperty property) {
        return keys.properties().stream()
                .filter(path -> StringUtils.unqualify(path).equals(property.name()))
                .anyMatch(path -> types.ownerOf(path)
                        .map(owner -> owner.isAssignableFrom(property.owner()))
                        .orElse(true));
    }

    /** Whether it is one of Flex's, which the mapping tells all about, or which insert no entity. */
    public boolean isLibrarysOwn() {
        return template.kind() == Template.Kind.LIBRARY || mapped.getId().startsWith("com.mybatisflex.");
    }

    /** Returns the INSERTs that it is expected to run, which only its arguments can confirm. */
    public List<Insert> expectedInserts() {
        return template.kind() != Template.Kind.UNKNOWN
                ? template.sql().inserts()
                : DynamicSqlTables.of(mapper)
                        .map(table ->
                                Template.into(table, template.kind()).sql().inserts())
                        .orElse(List.of());
    }

    /** Returns the mapper's simple name and the statement's. */
    @Override
    public String toString() {
        return mapped.getId().replaceFirst("^.*[.$](?=[^.]+\\.[^.]+$)", "");
    }
}
