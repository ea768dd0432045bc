package dev.idgen.autoconfigure;

import dev.idgen.core.ManagedGenerator;
import dev.idgen.core.Names;
import dev.idgen.core.Reservations;
import dev.idgen.daily.RedisLink;
import dev.idgen.monitor.Monitored;
import dev.idgen.snowflake.Snowflake;
import dev.idgen.table.ColumnBinder.Binding;
import dev.idgen.table.ColumnService;
import dev.idgen.table.IdProperty;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

record MonitoredBeans(
        IdgenSettings settings,
        GeneratorRegistry registry,
        GeneratorFactory factory,
        ColumnService columns,
        IdgenLifecycle lifecycle)
        implements Monitored {

    @Override
    public List<ManagedGenerator> declared() {
        return registry.all().stream()
                .filter(this::isDeclared)
                .sorted(Comparator.comparing(ManagedGenerator::name))
                .toList();
    }

    @Override
    public Stream<ManagedGenerator> undeclared() {
        return registry.all().stream().filter(generator -> !isDeclared(generator));
    }

    private boolean isDeclared(ManagedGenerator generator) {
        String name = Names.fold(generator.name());
        return name.equals(Names.DEFAULT) || settings.declared().containsKey(name);
    }

    @Override
    public boolean allowsUndeclared() {
        return settings.properties().allowUndeclared();
    }

    @Override
    public String strategy(ManagedGenerator generator) {
        return settings.declared()
                .getOrDefault(Names.fold(generator.name()), settings.undeclared(generator.name()))
                .properties()
                .strategy()
                .name()
                .toLowerCase(Locale.ROOT)
                .replace('_', '-');
    }

    @Override
    public Map<IdProperty, Binding> bindings() {
        return columns.bindings();
    }

    @Override
    public Optional<Reservations> ledger() {
        return factory.ledgerInUse().map(ledger -> factory.reservations());
    }

    @Override
    public Optional<Snowflake> snowflake() {
        return factory.snowflakeInUse();
    }

    @Override
    public Optional<RedisLink> redis() {
        return factory.redisInUse();
    }

    @Override
    public boolean isRunning() {
        return lifecycle.isRunning();
    }
}
