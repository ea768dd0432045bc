package dev.idgen.internal.mybatis.mapping;

import dev.idgen.internal.stack.IdField;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.ibatis.mapping.MappedStatement;
import org.apache.ibatis.mapping.ResultMap;
import org.apache.ibatis.session.Configuration;
import org.springframework.util.ClassUtils;

/** The entities of one session factory. Plain MyBatis maps no tables, and names columns only in its result maps. */
public class Entities {

    final Configuration configuration;

    Entities(Configuration configuration) {
        this.configuration = configuration;
    }

    /** @param takeOverAssignedIds whether MyBatis-Plus's {@code IdType.ASSIGN_ID} keys count as annotated */
    public static Entities of(Configuration configuration, boolean takeOverAssignedIds) {
        if (isA(configuration, "com.mybatisflex.core.mybatis.FlexConfiguration")) {
            return new FlexEntities(configuration);
        }
        return ClassUtils.isPresent(
                        "com.baomidou.mybatisplus.core.metadata.TableInfoHelper", Entities.class.getClassLoader())
                ? new MybatisPlusEntities(configuration, takeOverAssignedIds)
                : new Entities(configuration);
    }

    private static boolean isA(Object value, String className) {
        return Stream.<Class<?>>iterate(value.getClass(), Objects::nonNull, Class::getSuperclass)
                .anyMatch(type -> type.getName().equals(className));
    }

    /** Returns the fields that idgen fills before an insert. */
    public List<IdField> fieldsOf(Class<?> type) {
        return IdField.annotatedIn(type);
    }

    public Optional<MappedEntity> mappingOf(Class<?> type) {
        return Optional.empty();
    }

    /** Returns those that have a mapper so far. */
    public List<MappedEntity> mapped() {
        return List.of();
    }

    /** Returns the entity of an INSERT whose text the library writes, running the application's listeners as it does. */
    public Optional<MappedEntity> insertedByLibrary(MappedStatement statement, Class<?> mapper) {
        return Optional.empty();
    }

    /** Returns the columns from which result maps read a property. */
    public Stream<String> columnsReadInto(Class<?> type, String property) {
        // Despite its type, the collection also holds markers for ambiguous short names.
        return new ArrayList<Object>(configuration.getResultMaps())
                .stream()
                        .flatMap(each ->
                                each instanceof ResultMap map && map.getType().isAssignableFrom(type)
                                        ? map.getResultMappings().stream()
                                        : Stream.empty())
                        .filter(mapping -> property.equals(mapping.getProperty()) && mapping.getColumn() != null)
                        .map(mapping -> mapping.getColumn())
                        .distinct();
    }
}
