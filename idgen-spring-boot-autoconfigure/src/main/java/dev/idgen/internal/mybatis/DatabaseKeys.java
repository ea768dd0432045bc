package dev.idgen.internal.mybatis;

import dev.idgen.internal.mybatis.mapping.Entities;
import dev.idgen.internal.mybatis.mapping.MappedEntity;
import dev.idgen.internal.mybatis.mapping.TableShape;
import dev.idgen.internal.mybatis.sql.Insert;
import dev.idgen.internal.mybatis.sql.SqlName;
import dev.idgen.internal.mybatis.statement.DeclaredTypes;
import dev.idgen.internal.mybatis.statement.InsertStatement;
import dev.idgen.internal.mybatis.statement.KeySource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.core.ResolvableType;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.StringUtils;

/**
 * Finds the column that the database numbers in an INSERT. Applications also ask for keys where there are none, so the
 * table has the last word.
 *
 * @param shapes gives nothing for a table that cannot be read
 * @param guess whether to go by the statement's names alone for such a table
 */
record DatabaseKeys(Entities entities, Function<String, Optional<TableShape>> shapes, boolean guess) {

    static Optional<DatabaseKey> of(MappedEntity entity) {
        return Optional.ofNullable(entity.numberedKey())
                .flatMap(key -> entity.columnOf(key)
                        .map(column -> new DatabaseKey(
                                entity.table(),
                                column,
                                Void.class,
                                entity.type(),
                                key,
                                typeOf(entity.type(), key),
                                null)));
    }

    /** Returns the INSERT whose key the statement asks for: a counter tells the last one's, and a driver the first's. */
    static Insert keyedAmong(List<Insert> inserts, KeySource keys) {
        return inserts.get(keys.kind() == KeySource.Kind.COUNTER ? inserts.size() - 1 : 0);
    }

    /** @param owners gives the class that has the property at the end of a path */
    Optional<DatabaseKey> in(InsertStatement statement, Insert insert, Function<String, Optional<Class<?>>> owners) {
        if (statement.keys().properties().isEmpty()) {
            return unread(statement, insert.table());
        }
        return statement.keys().properties().stream()
                .flatMap(path -> owners.apply(path).flatMap(owner -> at(path, owner, statement, insert)).stream())
                .findFirst();
    }

    /** For a table that cannot be read under the statement's name for it, but is known to be meant. */
    Optional<DatabaseKey> byNames(
            InsertStatement statement, Insert insert, Function<String, Optional<Class<?>>> owners) {
        return new DatabaseKeys(entities, table -> Optional.empty(), true).in(statement, insert, owners);
    }

    /** With {@code useGeneratedKeys} and no {@code keyProperty}, nobody is told the id. */
    private Optional<DatabaseKey> unread(InsertStatement statement, String table) {
        Class<?> owner = statement
                .types()
                .ownerOf("id")
                .filter(type -> !Map.class.isAssignableFrom(type))
                .orElse(statement.mapper());
        return shapes.apply(table)
                .flatMap(TableShape::numberedKey)
                .map(column -> propertyNamedLike(column, owner)
                        .map(name -> new DatabaseKey(
                                table, column, statement.mapper(), owner, name, typeOf(owner, name), null))
                        .orElse(new DatabaseKey(
                                table, column, statement.mapper(), owner, SqlName.plain(column), Long.class, null)))
                .filter(key -> !isFilledOtherwise(key.owner(), key.property()));
    }

    private static Optional<String> propertyNamedLike(String column, Class<?> owner) {
        List<String> names = new ArrayList<>();
        ReflectionUtils.doWithFields(owner, field -> names.add(field.getName()));
        return names.stream().filter(name -> SqlName.spells(column, name)).findFirst();
    }

    private Optional<DatabaseKey> at(String path, Class<?> holder, InsertStatement statement, Insert insert) {
        String property = StringUtils.unqualify(path);
        boolean isMap = Map.class.isAssignableFrom(holder);
        Class<?> owner = isMap ? statement.mapper() : holder;
        if (!isMap && isFilledOtherwise(owner, property)) {
            return Optional.empty();
        }
        Class<?> type = isMap ? statement.keys().type() : typeOf(owner, property);
        return entities.mappingOf(owner)
                .filter(entity -> entity.isIn(insert.table()) && property.equals(entity.numberedKey()))
                .flatMap(entity -> entity.columnOf(property))
                .or(() -> numberedColumn(owner, property, statement, insert))
                .map(column ->
                        new DatabaseKey(insert.table(), column, statement.mapper(), owner, property, type, path));
    }

    boolean isFilledOtherwise(Class<?> owner, String property) {
        return entities.fieldsOf(owner).stream().anyMatch(field -> field.name().equals(property))
                || entities.mappingOf(owner)
                        .filter(entity -> entity.assignedKeys().containsKey(property))
                        .isPresent();
    }

    private Optional<String> numberedColumn(Class<?> owner, String property, InsertStatement statement, Insert insert) {
        KeySource keys = statement.keys();
        Stream<String> written = statement.template().sql().inserts().stream()
                .flatMap(each -> statement.template().columnsGiven(property, each))
                .sorted(Comparator.comparing(column -> !SqlName.spells(column, property)));
        Stream<String> named = Stream.of(keys.columnOf(property), entities.columnsReadInto(owner, property), written)
                .flatMap(names -> names);
        Optional<TableShape> shape = shapes.apply(insert.table());
        if (shape.isEmpty()) {
            String snakeCase =
                    property.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})", "_").toLowerCase(Locale.ROOT);
            return guess ? named.findFirst().or(() -> Optional.of(snakeCase)) : Optional.empty();
        }
        boolean mustBeTheKey = keys.properties().size() == 1 && keys.kind() != KeySource.Kind.LOOKUP;
        return shape.get()
                .columnFor(property, named)
                .or(() -> shape.get().onlyNumberedColumn().filter(column -> mustBeTheKey))
                .filter(shape.get()::isNumbered);
    }

    /** A property such as an {@code Object} or a {@code Serializable} is given a {@code Long}. */
    private static Class<?> typeOf(Class<?> owner, String property) {
        Class<?> type =
                DeclaredTypes.typeOf(property, ResolvableType.forClass(owner)).toClass();
        return type.isAssignableFrom(Long.class) ? Long.class : type;
    }
}
