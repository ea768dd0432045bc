package dev.idgen.internal.column;

import dev.idgen.internal.snowflake.SnowflakeSettings;
import java.util.List;
import java.util.function.Supplier;

/**
 * How the application treats the claims in which a store says which ledger feeds each of its columns.
 *
 * @param ledgerTables the names under which the store itself may hold a ledger, the configured one first
 * @param snowflake asked for only if snowflake ids feed a column
 */
public record ClaimSettings(Access access, List<String> ledgerTables, Supplier<SnowflakeSettings> snowflake) {

    /** Each allows what those before it do. */
    public enum Access {
        NONE,
        READ,
        WRITE,
        CREATE
    }

    /** Returns these settings for an application that must write no claim. */
    public ClaimSettings readOnly() {
        return access == Access.NONE ? this : new ClaimSettings(Access.READ, ledgerTables, snowflake);
    }

    public static final ClaimSettings NONE = new ClaimSettings(Access.NONE, List.of(), () -> {
        throw new IllegalStateException("No claim is made.");
    });
}
