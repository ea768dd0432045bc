package dev.idgen.internal.datasource;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;
import org.springframework.util.ClassUtils;

/** A data source that sends each caller to one of its targets. A target may be a router in its turn. */
interface Router {

    boolean HAS_DYNAMIC = ClassUtils.isPresent(
            "com.baomidou.dynamic.datasource.DynamicRoutingDataSource", Router.class.getClassLoader());

    boolean HAS_FLEX =
            ClassUtils.isPresent("com.mybatisflex.core.datasource.FlexDataSource", Router.class.getClassLoader());

    /** Returns nothing unless the source is, or wraps, a router whose targets idgen can find. */
    static Optional<Router> of(DataSource source) {
        DataSource plain = DataSources.unwrap(source);
        // A router passes the question what it wraps on to a target, so it must not be asked.
        return exactly(plain)
                .or(() -> DataSources.wrapped(plain, AbstractRoutingDataSource.class)
                        .flatMap(Router::exactly))
                .or(() -> HAS_DYNAMIC ? DynamicRouter.wrappedBy(plain) : Optional.empty());
    }

    private static Optional<Router> exactly(DataSource source) {
        if (source instanceof AbstractRoutingDataSource router) {
            return Optional.of(new SpringRouter(router));
        }
        Optional<Router> flex = HAS_FLEX ? FlexRouter.of(source) : Optional.empty();
        return flex.or(() -> HAS_DYNAMIC ? DynamicRouter.of(source) : Optional.empty());
    }

    /** Returns its present targets in any order. This is cheap enough to be asked for each id. */
    Collection<DataSource> targets();

    /** Returns its present targets in an order that is the same on every instance. */
    List<DataSource> targetsInOrder();

    /** Returns the targets that a key stands for, or none. */
    List<DataSource> named(String key);

    /** Returns where a caller without a key may be sent. */
    List<DataSource> defaults();

    /** Returns where the calling thread would be sent. This runs the application's code, and may turn a round robin. */
    Optional<DataSource> current();

    /** Whether {@link #current} may be none of its {@link #targets}. */
    boolean isOpenEnded();

    /** Whether it may connect to a database without going through {@link #current}, and tells of none. */
    default boolean isOpaque() {
        return false;
    }
}
