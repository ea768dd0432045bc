package dev.idgen.internal.datasource;

import dev.idgen.internal.sql.Connector;
import java.util.Optional;
import javax.sql.DataSource;

/** Connects as a {@code DataSource} does, to the same schema, but neither takes from its pool nor waits for it. */
public interface DirectAccess extends Connector {

    /** Whether the connections lead on to several databases. */
    boolean routes();

    /** Whether the source's own connections may reject statements, as Druid's wall filter does. */
    default boolean filtersStatements() {
        return false;
    }

    /** Returns the way past what is behind the source at this moment, or nothing if that is of an unknown kind. */
    static Optional<DirectAccess> to(DataSource source) {
        return KnownSources.find(source);
    }
}
