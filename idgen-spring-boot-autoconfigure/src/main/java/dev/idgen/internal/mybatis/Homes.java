package dev.idgen.internal.mybatis;

import dev.idgen.internal.column.IdColumn;
import dev.idgen.internal.column.ValueType;
import dev.idgen.internal.input.Names;
import dev.idgen.internal.mybatis.mapping.Entities;
import dev.idgen.internal.mybatis.mapping.MappedEntity;
import dev.idgen.internal.mybatis.mapping.TableShape;
import dev.idgen.internal.mybatis.sql.SqlName;
import dev.idgen.internal.mybatis.statement.InsertStatement;
import dev.idgen.internal.stack.IdField;
import java.lang.annotation.Annotation;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.core.annotation.AnnotationUtils;

/**
 * Knows which tables hold the rows of an annotated entity. An INSERT that takes an entity and leaves its id out may be
 * the entity's own, or may only log its name.
 */
final class Homes {

    enum Evidence {
        /** The annotation, a mapping, the table's name or another statement says that it is the entity's. */
        FOR,
        NONE,
        /** The entity is known to have another table. */
        AGAINST
    }

    private record Key(IdField field, String column) {}

    private static final Pattern CLASS_SUFFIX = Pattern.compile("(?<=.)(?:Entity|Model|Record|Row|[DPV][Oo]|DTO|Dto)$");
    private static final Pattern TABLE_PREFIX = Pattern.compile("^(?:t|tb|tbl)_");

    private final Entities entities;
    private final NumberedTables numbered;
    private final Map<Key, IdColumn> columns = new ConcurrentHashMap<>();
    private final Map<Class<?>, Set<String>> tables = new ConcurrentHashMap<>();

    Homes(Entities entities, NumberedTables numbered) {
        this.entities = entities;
        this.numbered = numbered;
    }

    /** Returns the one object that stands for a field's column, however a statement spells its names. */
    IdColumn column(IdField field, String table, String column) {
        if (field.declaredColumn() != null || field.property().type() == ValueType.UUID) {
            return field.storedIn("", "");
        }
        Optional<MappedEntity> mapped = mappingOf(field).filter(entity -> entity.isIn(table));
        if (mapped.isEmpty() && numbered.hasUnknownSiblings(table)) {
            throw NumberedTables.unknownSiblings(
                    field.property(),
                    table,
                    "If there are none, name the table, as in @DistributedId(column = \"users_2.id\").");
        }
        String whole = mapped.isPresent() ? table : numbered.wholeOf(table);
        return columns.computeIfAbsent(
                new Key(field, SqlName.qualified(whole + "." + column)), key -> field.storedIn(whole, column));
    }

    Optional<MappedEntity> mappingOf(IdField field) {
        return entities.mappingOf(field.property().owner());
    }

    /**
     * Returns the column for a field that a statement leaves out.
     *
     * @param shapes gives nothing for a table that cannot be read
     */
    Optional<String> columnFor(
            IdField field, String table, InsertStatement statement, Function<String, Optional<TableShape>> shapes) {
        IdColumn declared = field.declaredColumn();
        if (declared != null) {
            return Optional.of(declared.column());
        }
        Optional<MappedEntity> mapped = mappingOf(field).filter(entity -> entity.isIn(table));
        if (mapped.isPresent()) {
            return mapped.get().columnOf(field.name());
        }
        boolean isKey =
                statement.asksFor(field.property()) || (field.name().equals("id") && of(field, table) == Evidence.FOR);
        Supplier<Stream<String>> named = () -> Stream.concat(
                statement.keys().columnOf(field.name()),
                entities.columnsReadInto(field.property().owner(), field.name()));
        return knownColumns(field, table)
                .findFirst()
                .or(() -> shapes.apply(table)
                        .map(shape -> shape.columnFor(field.name(), named.get())
                                .or(() -> shape.onlyNumberedColumn().filter(column -> isKey)))
                        .orElseGet(() -> named.get().filter(column -> isKey).findFirst()));
    }

    private Stream<String> knownColumns(IdField field, String table) {
        return columns.values().stream()
                .filter(column -> column.property().equals(field.property())
                        && SqlName.same(column.tables().get(0), numbered.wholeOf(table)))
                .map(IdColumn::column);
    }

    void add(IdField field, String table) {
        tables.computeIfAbsent(field.property().owner(), type -> ConcurrentHashMap.newKeySet())
                .add(plain(table));
    }

    Evidence of(IdField field, String table) {
        IdColumn declared = field.declaredColumn();
        Optional<String> named = declared != null
                ? Optional.of(declared.tables().get(0))
                : mappingOf(field).map(MappedEntity::table);
        if (named.isPresent()) {
            return SqlName.same(named.get(), table) || SqlName.same(named.get(), numbered.wholeOf(table))
                    ? Evidence.FOR
                    : Evidence.AGAINST;
        }
        Class<?> type = field.property().owner();
        Set<String> known = tables.getOrDefault(type, Set.of());
        List<Annotation> mappings = Stream.of(type.getAnnotations())
                .filter(annotation ->
                        annotation.annotationType().getSimpleName().matches("Entity|Table"))
                .toList();
        if (known.contains(plain(table))
                || isNamedAfter(type, plain(table))
                || mappings.stream().anyMatch(annotation -> names(annotation, plain(table)))) {
            return Evidence.FOR;
        }
        return known.isEmpty() && mappings.isEmpty() ? Evidence.NONE : Evidence.AGAINST;
    }

    private static String plain(String table) {
        return NumberedTables.withoutNumber(SqlName.plain(table));
    }

    private static boolean isNamedAfter(Class<?> type, String table) {
        Set<String> spellings = new HashSet<>(List.of(
                Names.fold(table), Names.fold(TABLE_PREFIX.matcher(table).replaceFirst(""))));
        return Stream.of(
                        type.getSimpleName(),
                        CLASS_SUFFIX.matcher(type.getSimpleName()).replaceFirst(""))
                .map(Names::fold)
                .flatMap(name -> Stream.of(name, name + "s", name + "es", name.replaceFirst("y$", "ies")))
                .anyMatch(spellings::contains);
    }

    /** JPA, Spring Data and others each have an annotation that names the table. */
    private static boolean names(Annotation mapping, String table) {
        return Stream.of("name", "value")
                .anyMatch(attribute -> AnnotationUtils.getValue(mapping, attribute) instanceof String name
                        && plain(name).equals(table));
    }
}
