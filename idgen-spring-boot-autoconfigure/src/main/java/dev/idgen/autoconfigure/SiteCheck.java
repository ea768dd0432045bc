package dev.idgen.autoconfigure;

import dev.idgen.IdRefusedException;
import dev.idgen.autoconfigure.IdgenSettings.Declared;
import dev.idgen.core.Names;
import dev.idgen.core.Recorded;
import dev.idgen.ledger.Ledger;
import dev.idgen.ledger.LedgerKeys;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Records each generator's increment and offset once it has them: any other pair would repeat another site's ids. */
record SiteCheck(IdgenSettings settings) implements Consumer<Ledger> {

    @Override
    public void accept(Ledger ledger) {
        Map<String, String> recorded = new HashMap<>();
        ledger.list(LedgerKeys.SITE).forEach(entry -> recorded.put(entry.key(), entry.note()));
        Map<String, Declared> generators = new HashMap<>(settings.declared());
        // Undeclared generators have the default one's settings.
        generators.putIfAbsent(Names.DEFAULT, settings.undeclared(Names.DEFAULT));
        generators.forEach((name, declared) -> {
            GeneratorProperties.Segment segment = declared.properties().segment();
            String key = LedgerKeys.SITE + name;
            String site = "increment " + segment.increment() + " and offset " + segment.offset();
            String fixed = recorded.containsKey(key) || segment.increment() == 1
                    ? recorded.getOrDefault(key, site)
                    : Recorded.once(ledger, key, site);
            if (!fixed.equals(site)) {
                throw new IdRefusedException(
                        "This ledger grants the ids of generator '" + declared.name() + "' with " + fixed + ". With "
                                + site + " they could repeat another site's.",
                        "Set " + declared.path() + ".segment.increment and offset to the recorded values.");
            }
        });
    }
}
