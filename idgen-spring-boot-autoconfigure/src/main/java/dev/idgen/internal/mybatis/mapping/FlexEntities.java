package dev.idgen.internal.mybatis.mapping;

import com.mybatisflex.annotation.KeyType;
import com.mybatisflex.core.BaseMapper;
import com.mybatisflex.core.FlexGlobalConfig;
import com.mybatisflex.core.dialect.DbType;
import com.mybatisflex.core.dialect.DialectFactory;
import com.mybatisflex.core.dialect.IDialect;
import com.mybatisflex.core.keygen.MybatisKeyGeneratorUtil;
import com.mybatisflex.core.table.IdInfo;
import com.mybatisflex.core.table.TableInfo;
import com.mybatisflex.core.table.TableInfoFactory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.ibatis.builder.annotation.ProviderSqlSource;
import org.apache.ibatis.mapping.MappedStatement;
import org.apache.ibatis.session.Configuration;
import org.springframework.util.StringUtils;

/** What MyBatis-Flex knows about its entities. It would describe any class, so it is asked only about those of mappers. */
final class FlexEntities extends Entities {

    private static final Set<String> INSERTS = Set.of("insert", "insertWithPk", "insertBatch");

    private final Map<Class<?>, Optional<MappedEntity>> byMapper = new ConcurrentHashMap<>();
    private final Map<Class<?>, MappedEntity> byType = new ConcurrentHashMap<>();

    FlexEntities(Configuration configuration) {
        super(configuration);
    }

    @Override
    public Optional<MappedEntity> mappingOf(Class<?> type) {
        return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                .flatMap(each -> Stream.ofNullable(byType.get(each)))
                .findFirst();
    }

    @Override
    public List<MappedEntity> mapped() {
        return List.copyOf(configuration.getMapperRegistry().getMappers()).stream()
                .flatMap(mapper -> entityOf(mapper).stream())
                .distinct()
                .toList();
    }

    @Override
    public Optional<MappedEntity> insertedByLibrary(MappedStatement statement, Class<?> mapper) {
        String method = StringUtils.unqualify(statement.getId());
        return entityOf(mapper)
                .filter(entity -> INSERTS.contains(method) && statement.getSqlSource() instanceof ProviderSqlSource);
    }

    private Optional<MappedEntity> entityOf(Class<?> mapper) {
        return byMapper.computeIfAbsent(
                mapper,
                key -> Optional.ofNullable(
                                BaseMapper.class.isAssignableFrom(mapper)
                                        ? TableInfoFactory.ofMapperClass(mapper)
                                        : null)
                        .map(table -> byType.computeIfAbsent(table.getEntityClass(), type -> describe(table))));
    }

    private MappedEntity describe(TableInfo table) {
        FlexGlobalConfig global = Objects.requireNonNullElseGet(
                FlexGlobalConfig.getConfig(configuration), FlexGlobalConfig::getDefaultConfig);
        IDialect dialect = dialectOf(global);
        Map<String, String> columns = new HashMap<>();
        table.getPropertyColumnMapping().forEach((property, column) -> columns.put(property, dialect.wrap(column)));
        String numbered = null;
        Map<String, String> assigned = new HashMap<>();
        for (IdInfo id : Objects.requireNonNullElse(table.getPrimaryKeyList(), List.<IdInfo>of())) {
            KeyType type = MybatisKeyGeneratorUtil.getKeyType(id, global.getKeyConfig());
            if (type == KeyType.Auto) {
                numbered = id.getProperty();
            } else if (type == KeyType.Generator || type == KeyType.Sequence) {
                assigned.put(id.getProperty(), type.name());
            }
        }
        String schema = StringUtils.hasText(table.getSchema()) ? dialect.wrap(table.getSchema()) + "." : "";
        return new MappedEntity(
                table.getEntityClass(), schema + dialect.wrap(table.getTableName()), columns, numbered, assigned);
    }

    /** Flex gives out only the dialect of the current thread. */
    private static IDialect dialectOf(FlexGlobalConfig global) {
        DbType hint = DialectFactory.getHintDbType();
        if (hint != null) {
            return DialectFactory.getDialect();
        }
        DialectFactory.setHintDbType(global.getDbType());
        try {
            return DialectFactory.getDialect();
        } finally {
            DialectFactory.clearHintDbType();
        }
    }
}
