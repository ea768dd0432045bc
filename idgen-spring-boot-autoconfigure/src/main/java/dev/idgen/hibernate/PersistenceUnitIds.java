package dev.idgen.hibernate;

import dev.idgen.IdGenerator;
import dev.idgen.table.ColumnBinder.Binding;
import dev.idgen.table.ColumnBinder.Request;
import dev.idgen.table.ColumnService;
import dev.idgen.table.IdColumn;
import dev.idgen.table.ValueType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.hibernate.cfg.AvailableSettings;
import org.hibernate.engine.config.spi.ConfigurationService;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.service.ServiceRegistry;
import org.jspecify.annotations.Nullable;

/**
 * The columns that idgen fills in one persistence unit. Spring puts this into the unit's properties, where Hibernate's
 * generators find it, so that no static state is needed.
 */
public final class PersistenceUnitIds {

    public static final String PROPERTY = "idgen.persistence-unit";

    final TakeoverSettings takeover;

    private final ColumnService service;
    private final @Nullable DataSource dataSource;
    private final Map<Object, MappedColumn> columns = new LinkedHashMap<>();

    private volatile @Nullable SessionFactoryImplementor factory;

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

    void attach(SessionFactoryImplementor built) {
        factory = built;
    }

    /** Checks the tables and gives each column its generator. The session factory must have been built. */
    public void bind() {
        var unused = prepareBinding().get();
    }

    /** Returns a column's generator, binding first if an entity is saved before the application has started. */
    IdGenerator generatorOf(MappedColumn column) {
        if (column.generator() == null) {
            service.awayFromCaller(prepareBinding());
        }
        return Objects.requireNonNull(column.generator());
    }

    /** Finds the generators on the calling thread, since that may create beans. The result reads the tables. */
    private Supplier<Boolean> prepareBinding() {
        SessionFactoryImplementor built = factory;
        if (built == null) {
            // Another JPA provider.
            return () -> false;
        }
        TakeoverReport report = new TakeoverReport(takeover, built);
        boolean tenantsElsewhere =
                settings(built.getServiceRegistry()).containsKey(AvailableSettings.MULTI_TENANT_CONNECTION_PROVIDER);
        DataSource source = tenantsElsewhere ? null : dataSource;
        List<MappedColumn> mapped = new ArrayList<>();
        List<Request> requests = new ArrayList<>();
        for (MappedColumn column : columns()) {
            IdColumn stored = column.describe(built.getSqlStringGenerationContext());
            if (column.replaced() != null && takeover.mode() == TakeoverSettings.Mode.DRY_RUN) {
                report.add(column, service.dryRun(stored, source));
            } else if (column.property().type() != ValueType.UUID) {
                mapped.add(column);
                requests.add(
                        new Request(stored, service.generator(column.property().generatorName())));
            }
        }
        return () -> {
            List<Binding> bindings = service.bind(requests, source);
            for (int i = 0; i < mapped.size(); i++) {
                mapped.get(i).use(bindings.get(i).generator());
                if (mapped.get(i).replaced() != null) {
                    report.add(mapped.get(i), bindings.get(i).floor());
                }
            }
            report.log();
            return true;
        };
    }

    /** Returns the names of the tables that idgen fills. */
    public List<String> tables() {
        return columns().stream().map(MappedColumn::table).toList();
    }

    private synchronized List<MappedColumn> columns() {
        return List.copyOf(columns.values());
    }
}
