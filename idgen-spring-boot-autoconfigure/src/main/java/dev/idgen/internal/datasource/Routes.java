package dev.idgen.internal.datasource;

import dev.idgen.internal.scheduling.OnDemand;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import javax.sql.DataSource;

/** Follows the routers among some data sources, whose targets may change at any time. */
final class Routes {

    /** @param isOpenEnded whether a caller may be sent to a database that is none of the targets */
    record Listed(List<DataSource> targets, boolean isOpenEnded) {}

    private final List<DataSource> sources;
    private final OnDemand<List<DataSource>> routing;

    /** Spares each id the question to every target whether it routes in its turn. */
    private final Set<DataSource> plain = weakSet();

    private final Set<DataSource> met = weakSet();

    Routes(List<DataSource> sources) {
        this.sources = sources;
        this.routing = new OnDemand<>(() ->
                sources.stream().filter(source -> Router.of(source).isPresent()).toList());
    }

    private static Set<DataSource> weakSet() {
        return Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
    }

    boolean exist() {
        return !routing.get().isEmpty();
    }

    /** Returns all targets and the databases that callers were sent to, or nothing if some router cannot be listed. */
    Optional<List<DataSource>> all() {
        return DataSources.targets(sources).map(targets -> {
            Set<DataSource> all = new LinkedHashSet<>(targets);
            met.forEach(all::add);
            return List.copyOf(all);
        });
    }

    Listed listed() {
        List<DataSource> targets = new ArrayList<>();
        boolean openEnded = collect(routing.get(), targets);
        return new Listed(targets, openEnded);
    }

    private boolean collect(Collection<DataSource> candidates, List<DataSource> targets) {
        boolean openEnded = false;
        for (DataSource candidate : candidates) {
            Optional<Router> router = routerOf(candidate);
            if (router.isPresent()) {
                openEnded |= router.get().isOpenEnded();
                openEnded |= collect(router.get().targets(), targets);
            } else {
                targets.add(candidate);
            }
        }
        return openEnded;
    }

    /** Returns where each router would send the calling thread. */
    List<DataSource> current() {
        return routing.get().stream()
                .flatMap(source -> current(source).stream())
                .toList();
    }

    private Optional<DataSource> current(DataSource source) {
        Optional<Router> router = routerOf(source);
        if (router.isEmpty()) {
            return Optional.of(source);
        }
        Optional<DataSource> target = router.get().current().flatMap(this::current);
        if (router.get().isOpenEnded()) {
            target.ifPresent(met::add);
        }
        return target;
    }

    private Optional<Router> routerOf(DataSource source) {
        if (plain.contains(source)) {
            return Optional.empty();
        }
        Optional<Router> router = Router.of(source);
        if (router.isEmpty()) {
            plain.add(source);
        }
        return router;
    }
}
