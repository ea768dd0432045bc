package dev.idgen.internal.datasource;

import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.target.AbstractPrototypeBasedTargetSource;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/** Looks behind the wrappers around a {@code DataSource}. */
public final class DataSources {

    private DataSources() {}

    /** Takes off Spring's proxies and delegates, and stops at a router. */
    public static DataSource unwrap(DataSource source) {
        List<DataSource> layers = layers(source);
        return layers.get(layers.size() - 1);
    }

    /** Returns the source and all that {@link #unwrap} finds behind it at this moment, outermost first. */
    static List<DataSource> layers(DataSource source) {
        return Stream.iterate(source, Objects::nonNull, DataSources::behind).toList();
    }

    private static @Nullable DataSource behind(DataSource source) {
        // A prototype's target source would make a new pool for each look.
        if (source instanceof Advised proxy
                && !(proxy.getTargetSource() instanceof AbstractPrototypeBasedTargetSource)) {
            try {
                if (proxy.getTargetSource().getTarget() instanceof DataSource target) {
                    return target;
                }
            } catch (Exception outOfScope) {
                return null;
            }
        }
        if (source instanceof DelegatingDataSource delegating) {
            return delegating.getTargetDataSource();
        }
        return Router.HAS_DYNAMIC ? DynamicRouter.poolIn(source) : null;
    }

    /** Whether the URL is one behind which ShardingSphere routes. */
    public static boolean isSharded(@Nullable String url) {
        return url != null && url.startsWith("jdbc:shardingsphere:");
    }

    /** Whether the database behind it depends on the caller, as by tenant or by reading and writing. */
    public static boolean routes(DataSource source) {
        DataSource plain = unwrap(source);
        return Router.of(plain).isPresent()
                || plain.getClass().getSimpleName().toLowerCase(Locale.ROOT).contains("routing");
    }

    /** Returns every database that it can lead to, or nothing if it routes in a way that cannot be listed. */
    public static Optional<List<DataSource>> targets(DataSource source) {
        if (!routes(source)) {
            return Optional.of(List.of(source));
        }
        return Router.of(source)
                .filter(router -> !router.isOpaque())
                .map(Router::targetsInOrder)
                .flatMap(DataSources::targets);
    }

    /** Returns the databases that a caller without a key may be sent to. A source that does not route is its own. */
    public static List<DataSource> defaultTargets(DataSource source) {
        return routes(source)
                ? Router.of(source).stream()
                        .flatMap(router -> router.defaults().stream())
                        .flatMap(target -> defaultTargets(target).stream())
                        .toList()
                : List.of(source);
    }

    static Optional<List<DataSource>> targets(List<DataSource> sources) {
        List<Optional<List<DataSource>>> nested =
                sources.stream().map(DataSources::targets).toList();
        return nested.contains(Optional.empty())
                ? Optional.empty()
                : Optional.of(nested.stream()
                        .flatMap(targets -> targets.orElseThrow().stream())
                        .distinct()
                        .toList());
    }

    static <T> Optional<T> wrapped(DataSource source, Class<T> type) {
        try {
            return source.isWrapperFor(type) ? Optional.ofNullable(source.unwrap(type)) : Optional.empty();
        } catch (SQLException | RuntimeException notAWrapper) {
            return Optional.empty();
        }
    }
}
