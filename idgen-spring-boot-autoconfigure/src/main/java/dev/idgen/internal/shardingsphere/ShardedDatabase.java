package dev.idgen.internal.shardingsphere;

import dev.idgen.IdRefusedException;
import dev.idgen.internal.column.ColumnGroup;
import dev.idgen.internal.column.FilledColumn;
import dev.idgen.internal.column.IdColumn;
import dev.idgen.internal.column.IdProperty;
import dev.idgen.internal.datasource.DataSourceStore;
import dev.idgen.internal.generator.ManagedGenerator;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.apache.shardingsphere.driver.jdbc.core.connection.ShardingSphereConnection;
import org.apache.shardingsphere.infra.metadata.database.ShardingSphereDatabase;
import org.apache.shardingsphere.mode.manager.ContextManager;
import org.apache.shardingsphere.sharding.rule.ShardingRule;
import org.apache.shardingsphere.sharding.rule.ShardingTable;

/** One logical database. Its tables are read through ShardingSphere, which asks every shard. */
final class ShardedDatabase {

    private static final Set<Integer> TEXT = Set.of(Types.CHAR, Types.VARCHAR, Types.NCHAR, Types.NVARCHAR);

    private final ShardedTables application;
    private final ContextManager manager;
    private final String name;
    private final ColumnGroup bound;
    private final Map<List<String>, IdColumn> columns = new ConcurrentHashMap<>();

    ShardedDatabase(ShardedTables application, DataSource source, ShardingSphereConnection connection) {
        this.application = application;
        this.manager = connection.getContextManager();
        this.name = RenamedGetters.databaseName(connection);
        this.bound = application.columns.group(new DataSourceStore(List.of(source), application.splitTables));
    }

    ShardedTables application() {
        return application;
    }

    boolean uses(IdgenKeyGenerateAlgorithm algorithm) {
        return rules().anyMatch(rule -> rule.getKeyGenerators().containsValue(algorithm));
    }

    void start() {
        List<IdColumn> keys = new ArrayList<>();
        rules().forEach(rule -> {
            for (ShardingTable table : rule.getShardingTables().values()) {
                Object algorithm = table.getKeyGeneratorName() == null
                        ? rule.getDefaultKeyGenerateAlgorithm()
                        : rule.getKeyGenerators().get(table.getKeyGeneratorName());
                if (algorithm instanceof IdgenKeyGenerateAlgorithm ours) {
                    table.getGenerateKeyColumn()
                            .filter(column -> typesOf(table.getLogicTable(), column)
                                    .findAny()
                                    .isPresent())
                            .ifPresent(column -> keys.add(columnOf(table.getLogicTable(), column, ours.generator())));
                }
            }
        });
        bound.start(keys);
    }

    List<Comparable<?>> nextKeys(String table, String column, String generator, int count) {
        FilledColumn key = bound.of(columnOf(table, column, generator));
        return Stream.<Comparable<?>>generate(() -> (Comparable<?>) key.next(this))
                .limit(count)
                .toList();
    }

    private IdColumn columnOf(String table, String column, String generator) {
        List<String> names = List.of(table, column, generator);
        IdColumn known = columns.get(names);
        if (known != null) {
            return known;
        }
        String key = IdColumn.keyOf(table, column);
        if (application.columns.generator(generator) instanceof ManagedGenerator ids && ids.hasShards()) {
            throw new IdRefusedException(
                    key + " would get keys from " + ids + ", which has shards, but ShardingSphere does not show a key"
                            + " generator the row.",
                    "Remove the table's keyGenerateStrategy, and insert ids from IdGenerator.nextIdInShardOf.");
        }
        Class<?> type = typesOf(table, column).anyMatch(TEXT::contains) ? String.class : Long.class;
        IdProperty property = new IdProperty(IdgenKeyGenerateAlgorithm.class, key, type, generator, "");
        return columns.computeIfAbsent(names, same -> new IdColumn(key, property, List.of(table), column, null));
    }

    private Stream<Integer> typesOf(String table, String column) {
        return RenamedGetters.schemas(database())
                .map(schema -> schema.getTable(table))
                .filter(Objects::nonNull)
                .map(found -> found.getColumn(column))
                .filter(Objects::nonNull)
                .map(found -> found.getDataType());
    }

    private Stream<ShardingRule> rules() {
        return database().getRuleMetaData().findRules(ShardingRule.class).stream();
    }

    private ShardingSphereDatabase database() {
        return manager.getMetaDataContexts().getMetaData().getDatabase(name);
    }
}
