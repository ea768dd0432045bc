package dev.idgen.internal.mybatis;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Logs each warning once, however often its statement runs. */
final class Warnings {

    private static final Logger LOG = System.getLogger(Warnings.class.getPackageName());

    private final Set<String> given = ConcurrentHashMap.newKeySet();

    void once(String warning) {
        if (given.add(warning)) {
            LOG.log(Level.WARNING, warning);
        }
    }
}
