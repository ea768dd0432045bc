package dev.idgen.internal.generator;

import java.util.List;
import java.util.Optional;

/**
 * A column that a generator feeds, with all names as they are written in SQL.
 *
 * @param scope is empty if there are no scopes, or if the column's own text shows them
 */
public record FedColumn(List<String> tables, String column, boolean isText, Optional<ScopeColumn> scope) {

    /** Holds each row's scope. */
    public record ScopeColumn(String name, Kind kind) {}

    public enum Kind {
        TEXT,
        NUMBER,
        UUID
    }
}
