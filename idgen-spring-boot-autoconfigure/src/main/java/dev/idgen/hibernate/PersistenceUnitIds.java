package dev.idgen.hibernate;

import dev.idgen.IdGenerator;
import dev.idgen.table.BoundColumns;
import dev.idgen.table.ColumnBinder.Binding;
import dev.idgen.table.ColumnService;
import dev.idgen.table.IdColumn;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.sql.DataSource;
import org.hibernate.boot.Metadata;
import org.hibernate.cfg.AvailableSettings;
import org.hibernate.engine.config.spi.ConfigurationService;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.mapping.RootClass;
import org.hibernate.service.ServiceRegistry;
import org.jspecify.annotations.Nullable;

/**
 * The columns that idgen fills in one persistence unit. Spring puts this into the unit's properties, where Hibernate's
 * generators find it, so that no static state is needed.
 */
public final class PersistenceUnitIds {

    private record Attached(
            SessionFactoryImplementor factory,
            Metadata mapping,
            @Nullable DataSource source,
            BoundColumns columns) {
        /** Returns the keys of the id columns that Hibernate's own counting generators fill. */
        List<String> leftToDatabase() {
            return mapping.getEntityBindings().stream()
                    .filter(entity -> entity instanceof RootClass
                            && ReplacedGenerators.strategy(factory.getMappingMetamodel()
                                            .getEntityDescriptor(entity.getEntityName())
                                            .getGenerator())
                                    != null)
                    .map(entity -> MappedColumn.keyOf(entity.getIdentifier(), ""))
                    .toList();
        }

        IdColumn describe(MappedColumn column) {
            return column.describe(factory.getSqlStringGenerationContext());
        }
    }

    public static final String PROPERTY = "idgen.persistence-unit";

    final TakeoverSettings takeover;

    private final ColumnService service;
    private final @Nullable DataSource dataSource;
    private final Map<Object, MappedColumn> columns = new LinkedHashMap<>();

    private volatile @Nullable Attached attached;

    public PersistenceUnitIds(ColumnService service, @Nullable DataSource dataSource, TakeoverSettings takeover) {
        this.service = service;
        this.dataSource = dataSource;
        this.takeover = takeover;
    }

    static @Nullable PersistenceUnitIds find(ServiceRegistry services) {
        return settings(services).get(PROPERTY) instanceof PersistenceUnitIds unit ? unit : null;
    }

    private static Map<String, Object> settings(ServiceRegistry services) {
        return services.requireService(ConfigurationService.class).getSettings();
    }

    /** Hibernate 7 makes each generator twice; both get the column that was registered first. */
    synchronized MappedColumn register(MappedColumn column) {
        return columns.computeIfAbsent(column.identity(), key -> column);
    }

    void attach(SessionFactoryImplementor built, Metadata mapping) {
        boolean tenantsElsewhere =
                settings(built.getServiceRegistry()).containsKey(AvailableSettings.MULTI_TENANT_CONNECTION_PROVIDER);
        DataSource source = tenantsElsewhere ? null : dataSource;
        attached = new Attached(built, mapping, source, new BoundColumns(service, source));
    }

    /** Checks the tables and gives each column its generator. The session factory must have been built. */
    public void bind() {
        Attached unit = attached;
        if (unit == null) {
            // Another JPA provider.
            return;
        }
        TakeoverReport report = new TakeoverReport(takeover, unit.factory());
        Map<MappedColumn, IdColumn> fed = new LinkedHashMap<>();
        for (MappedColumn column : columns()) {
            IdColumn stored = unit.describe(column);
            if (column.replaced() != null && takeover.mode() == TakeoverSettings.Mode.DRY_RUN) {
                report.add(column, service.dryRun(stored, unit.source()));
            } else {
                fed.put(column, stored);
            }
        }
        if (takeover.mode() != TakeoverSettings.Mode.DRY_RUN) {
            service.leaveToDatabase(unit.leftToDatabase());
        }
        unit.columns().start(fed.values());
        fed.forEach((column, stored) -> {
            Optional<Binding> binding = unit.columns().binding(stored);
            binding.ifPresent(bound -> column.use(bound.generator()));
            if (column.replaced() != null) {
                report.add(
                        column,
                        binding.map(bound -> Long.toString(bound.floor())).orElse(ColumnService.NO_TABLE));
            }
        });
        report.log();
    }

    /** Returns a column's generator. It binds the column now if the application or the table was not there before. */
    IdGenerator generatorOf(MappedColumn column) {
        IdGenerator generator = column.generator();
        if (generator == null) {
            Attached unit = Objects.requireNonNull(attached);
            generator = unit.columns().generatorOf(unit.describe(column));
            column.use(generator);
        }
        return generator;
    }

    private synchronized List<MappedColumn> columns() {
        return List.copyOf(columns.values());
    }
}
