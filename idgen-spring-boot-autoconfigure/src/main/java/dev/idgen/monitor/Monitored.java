package dev.idgen.monitor;

import dev.idgen.core.ManagedGenerator;
import dev.idgen.core.Reservations;
import dev.idgen.daily.RedisLink;
import dev.idgen.snowflake.Snowflake;
import dev.idgen.table.ColumnBinder.Binding;
import dev.idgen.table.IdProperty;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The parts of idgen that an application has in use. Looking creates none. */
public interface Monitored {

    /** Returns the default generator and the declared ones. */
    List<ManagedGenerator> declared();

    /** Returns the others, of which there may be very many. */
    Stream<ManagedGenerator> undeclared();

    boolean allowsUndeclared();

    /** Returns the strategy as the settings spell it. */
    String strategy(ManagedGenerator generator);

    Map<IdProperty, Binding> bindings();

    Optional<Reservations> ledger();

    Optional<Snowflake> snowflake();

    Optional<RedisLink> redis();

    boolean isRunning();

    static boolean isSnowflake(ManagedGenerator generator) {
        return generator.signature().equals(Snowflake.SIGNATURE);
    }
}
