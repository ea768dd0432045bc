package dev.idgen.internal.mybatis.mapping;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.core.metadata.TableInfo;
import com.baomidou.mybatisplus.core.metadata.TableInfoHelper;
import dev.idgen.IdRefusedException;
import dev.idgen.internal.stack.IdField;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.ibatis.session.Configuration;
import org.springframework.util.ClassUtils;

/** What MyBatis-Plus knows about its entities. */
public final class MybatisPlusEntities extends Entities {

    /** Feeds the {@code IdType.ASSIGN_ID} keys that are taken over. */
    public static final String GENERATOR = "mybatis-plus";

    private final boolean takeover;
    private final Map<Class<?>, List<IdField>> fields = new ConcurrentHashMap<>();

    MybatisPlusEntities(Configuration configuration, boolean takeover) {
        super(configuration);
        this.takeover = takeover;
    }

    /** Returns the annotated fields and, in a takeover, the key that MyBatis-Plus would assign. */
    @Override
    public List<IdField> fieldsOf(Class<?> type) {
        TableInfo table = takeover ? TableInfoHelper.getTableInfo(type) : null;
        List<IdField> annotated = IdField.annotatedIn(type);
        if (table == null
                || !table.havePK()
                || table.getIdType() != IdType.ASSIGN_ID
                || annotated.stream().anyMatch(field -> field.name().equals(table.getKeyProperty()))) {
            return annotated;
        }
        return fields.computeIfAbsent(
                type,
                key -> Stream.concat(Stream.of(keyOf(type, table)), annotated.stream())
                        .toList());
    }

    private static IdField keyOf(Class<?> type, TableInfo table) {
        Class<?> key = ClassUtils.resolvePrimitiveIfNecessary(table.getKeyType());
        if (key != Long.class && key != String.class) {
            throw new IdRefusedException(
                    type.getSimpleName() + "." + table.getKeyProperty()
                            + " has IdType.ASSIGN_ID, but the takeover fills only a Long or String, not "
                            + key.getSimpleName() + ".",
                    "Change its type, or give it another IdType or @DistributedId.");
        }
        return IdField.unannotated(type, table.getKeyProperty(), GENERATOR);
    }

    @Override
    public Optional<MappedEntity> mappingOf(Class<?> type) {
        return Optional.ofNullable(TableInfoHelper.getTableInfo(type)).map(MybatisPlusEntities::describe);
    }

    /** MyBatis-Plus keeps one description of a class, which names only the last factory that had a mapper for it. */
    @Override
    public List<MappedEntity> mapped() {
        return TableInfoHelper.getTableInfos().stream()
                .filter(table -> configuration.equals(table.getConfiguration()))
                .distinct()
                .map(MybatisPlusEntities::describe)
                .toList();
    }

    private static MappedEntity describe(TableInfo table) {
        Map<String, String> columns = new HashMap<>();
        table.getFieldList().forEach(field -> columns.put(field.getProperty(), field.getColumn()));
        IdType type = table.havePK() ? table.getIdType() : IdType.NONE;
        if (table.havePK()) {
            columns.put(table.getKeyProperty(), table.getKeyColumn());
        }
        return new MappedEntity(
                table.getEntityType(),
                table.getTableName(),
                columns,
                type == IdType.AUTO ? table.getKeyProperty() : null,
                type == IdType.ASSIGN_ID || type == IdType.ASSIGN_UUID
                        ? Map.of(table.getKeyProperty(), type.name())
                        : Map.of());
    }
}
