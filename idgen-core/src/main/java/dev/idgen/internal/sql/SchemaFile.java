package dev.idgen.internal.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** One of the files that create idgen's tables, which users may also run themselves. */
public record SchemaFile(String name) {

    private static final String DIRECTORY = "dev/idgen/ledger/jdbc/";

    /** Returns its one statement. */
    public String statement() {
        try (InputStream file = SchemaFile.class.getResourceAsStream("/" + DIRECTORY + name)) {
            return new String(Objects.requireNonNull(file).readAllBytes(), UTF_8).replace(";", "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String toString() {
        return "classpath:" + DIRECTORY + name;
    }
}
