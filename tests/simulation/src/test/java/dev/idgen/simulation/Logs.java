package dev.idgen.simulation;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Collects the warnings and errors that the product logs while it is open. */
final class Logs extends Handler implements AutoCloseable {
    private static final Logger PRODUCT = Logger.getLogger("dev.idgen");

    final List<String> warnings = new CopyOnWriteArrayList<>();

    Logs() {
        PRODUCT.addHandler(this);
    }

    static void keepOffTheConsole() {
        PRODUCT.setUseParentHandlers(false);
    }

    @Override
    public void publish(LogRecord entry) {
        if (entry.getLevel().intValue() >= Level.WARNING.intValue()) {
            warnings.add(entry.getMessage());
        }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        PRODUCT.removeHandler(this);
    }
}
