package dev.idgen.internal.gapless;

import dev.idgen.internal.daily.DailySettings;
import dev.idgen.internal.generator.IdSpace;
import dev.idgen.internal.input.Names;
import dev.idgen.ledger.Ledger;

/** The ids of a gapless generator. They are counted beside the rows, so the ledger knows nothing of them. */
public record GaplessSpace(String signature) implements IdSpace {

    public static final String PREFIX = "gapless:";

    public static GaplessSpace of(String name, DailySettings daily) {
        // The digits only say where the date goes, so a change of them goes on counting.
        return new GaplessSpace(
                PREFIX + Names.canonical(name) + ":" + daily.period().spelling());
    }

    @Override
    public long largestGranted(Ledger ledger) {
        return 0;
    }
}
