package dev.idgen.internal.column;

import dev.idgen.internal.generator.IdSpace;
import dev.idgen.ledger.LedgerEntry;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the ledger's row of a column says. A release that knows no regions takes a note with one for another generator's,
 * and refuses to start. It has to: it would take the parked counter for its floor, and issue the region's ids.
 *
 * @param fedBy empty if none of idgen's generators has fed it
 */
record ColumnNote(Optional<IdSpace> fedBy, Optional<Region> region) {

    private static final Pattern PARKED = Pattern.compile("parked-since-0\\.2:(\\d+)-(\\d+):(.*)");

    static ColumnNote of(LedgerEntry row) {
        Matcher parts = PARKED.matcher(row.note());
        return parts.matches()
                ? new ColumnNote(
                        IdSpaces.parse(parts.group(3)),
                        Optional.of(new Region(Long.parseLong(parts.group(1)), Long.parseLong(parts.group(2)))))
                : new ColumnNote(IdSpaces.parse(row.note()), Optional.empty());
    }

    String text() {
        return region.map(ids -> "parked-since-0.2:" + ids.start() + "-" + ids.top() + ":")
                        .orElse("")
                + fedBy.map(IdSpace::signature).orElse("");
    }
}
