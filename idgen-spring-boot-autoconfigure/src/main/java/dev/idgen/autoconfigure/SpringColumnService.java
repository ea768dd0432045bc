package dev.idgen.autoconfigure;

import dev.idgen.IdGenerator;
import dev.idgen.IdGenerators;
import dev.idgen.IdRefusedException;
import dev.idgen.core.Names;
import dev.idgen.core.Reservations;
import dev.idgen.core.ThreadScheduler;
import dev.idgen.hibernate.TakeoverSettings.Mode;
import dev.idgen.table.ColumnBinder;
import dev.idgen.table.ColumnBinder.Binding;
import dev.idgen.table.ColumnBinder.Request;
import dev.idgen.table.ColumnService;
import dev.idgen.table.IdColumn;
import dev.idgen.table.IdProperty;
import dev.idgen.table.TableSettings;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.util.ClassUtils;

/** Feeds columns from the application's generator beans, which may be the user's own. */
final class SpringColumnService implements ColumnService {

    /** These may learn of a table only at its first insert. */
    private static final List<String> LATE_STACKS = List.of(
            "org.apache.ibatis.session.SqlSessionFactory", "org.springframework.data.jdbc.core.JdbcAggregateTemplate");

    private final BeanFactory beans;
    private final GeneratorFactory factory;
    private final ColumnBinder binder;
    private final DryRun dryRun;
    private final IdgenLifecycle lifecycle;
    private final TableSettings tables;
    private final Map<IdProperty, Binding> bindings = new ConcurrentHashMap<>();

    SpringColumnService(
            BeanFactory beans,
            IdgenSettings settings,
            GeneratorFactory factory,
            GeneratorRegistry registry,
            IdgenLifecycle lifecycle) {
        this.lifecycle = lifecycle;
        this.beans = beans;
        this.factory = factory;
        IdgenProperties properties = settings.properties();
        this.tables =
                properties.tables().settings(beans, properties.jpa().takeover().mode() == Mode.ROLLING);
        this.binder = new ColumnBinder(factory::reservations, tables, registry::window, Duration.ofSeconds(5));
        this.dryRun = new DryRun(settings, beans, tables);
    }

    @Override
    public String dryRun(IdColumn column, @Nullable DataSource source) {
        return dryRun.outcome(column, source);
    }

    @Override
    public IdGenerator generator(String name) {
        return name.isEmpty()
                ? beans.getBeanProvider(IdGenerator.class).getIfUnique(() -> generator(Names.DEFAULT))
                : beans.getBean(IdGenerators.class).get(name);
    }

    @Override
    public Map<IdColumn, Binding> bind(List<Request> requests, @Nullable DataSource source) {
        Map<IdColumn, Binding> bound = binder.bind(requests, source);
        bound.forEach((column, binding) -> bindings.put(column.property(), binding));
        return bound;
    }

    @Override
    public void leaveToDatabase(List<String> columnKeys) {
        if (factory.ledgerInUse().isPresent()) {
            binder.leaveToDatabase(columnKeys);
        }
    }

    @Override
    public boolean isSplit(String table) {
        return tables.parts().containsKey(TableSettings.partsKey(table));
    }

    /** A misspelt table would leave its parts out of the floor. */
    void checkParts() {
        List<String> unused = tables.unusedParts();
        if (unused.isEmpty()) {
            return;
        }
        String problem = "idgen.tables.parts." + unused.get(0) + " names no table that idgen fills";
        if (LATE_STACKS.stream().noneMatch(this::hasBean)) {
            throw new IdRefusedException(problem + ".", "Use the name that the entity maps.");
        }
        System.getLogger(ColumnService.class.getName()).log(Level.WARNING, problem + " so far.");
    }

    private boolean hasBean(String type) {
        return ClassUtils.isPresent(type, null)
                && beans.getBeanProvider(ClassUtils.resolveClassName(type, null)).stream()
                        .findAny()
                        .isPresent();
    }

    @Override
    public Map<IdProperty, Binding> bindings() {
        return Map.copyOf(bindings);
    }

    @Override
    public <T> T awayFromCaller(Supplier<T> work) {
        Reservations reservations = factory.reservations();
        // Not a ledger thread, since the work itself waits for those.
        CompletableFuture<T> result = CompletableFuture.supplyAsync(
                work,
                task -> ThreadScheduler.daemons("idgen-table-check")
                        .newThread(task)
                        .start());
        long deadline = lifecycle.isRunning() ? reservations.deadline() : reservations.startUpDeadline();
        return reservations.result(result, deadline, "Checking the tables");
    }
}
