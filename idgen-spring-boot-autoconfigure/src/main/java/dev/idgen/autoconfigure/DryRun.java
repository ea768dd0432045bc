package dev.idgen.autoconfigure;

import dev.idgen.IdRefusedException;
import dev.idgen.core.Names;
import dev.idgen.ledger.Ledger;
import dev.idgen.ledger.LedgerEntry;
import dev.idgen.table.ColumnBinder;
import dev.idgen.table.ColumnBinder.Binding;
import dev.idgen.table.ColumnBinder.Request;
import dev.idgen.table.ColumnService;
import dev.idgen.table.IdColumn;
import dev.idgen.table.TableSettings;
import java.time.Duration;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;

/** Runs the real checks on throwaway generators, whose ledger keeps nothing. */
record DryRun(IdgenSettings settings, BeanFactory beans, TableSettings tables) {

    /** Returns the column's floor, or why it would be refused. */
    String outcome(IdColumn column, @Nullable DataSource source) {
        GeneratorFactory factory = new GeneratorFactory(settings.properties(), beans, false, Forgetful::new);
        GeneratorRegistry registry = new GeneratorRegistry(settings, factory);
        try {
            ColumnBinder binder = new ColumnBinder(factory::reservations, tables, registry::window, Duration.ofDays(1));
            String name = column.property().generatorName();
            Request request = new Request(column, registry.get(name.isEmpty() ? Names.DEFAULT : name));
            Binding binding = binder.bind(List.of(request), source).get(column);
            return binding == null ? ColumnService.NO_TABLE : Long.toString(binding.floor());
        } catch (IdRefusedException refusal) {
            return "REFUSED: " + refusal.getMessage();
        } finally {
            factory.close();
        }
    }

    private static final class Forgetful implements Ledger {
        @Override
        public LedgerEntry read(String key) {
            return LedgerEntry.absent(key);
        }

        @Override
        public List<LedgerEntry> list(String prefix) {
            return List.of();
        }

        @Override
        public boolean write(LedgerEntry entry) {
            return true;
        }

        @Override
        public long currentTimeMillis() {
            return System.currentTimeMillis();
        }
    }
}
