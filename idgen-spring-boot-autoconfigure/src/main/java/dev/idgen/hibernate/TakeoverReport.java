package dev.idgen.hibernate;

import dev.idgen.core.Names;
import dev.idgen.table.ColumnBinder.Binding;
import java.lang.System.Logger.Level;
import java.util.List;
import org.hibernate.generator.Generator;

/** Logs one table of the entities that were taken over. */
final class TakeoverReport {

    private static final String ROW = "%n  %-40s %-12s %-20s %s";

    private TakeoverReport() {}

    static void log(List<MappedColumn> columns) {
        StringBuilder rows = new StringBuilder();
        for (MappedColumn column : columns) {
            Generator replaced = column.replaced();
            Binding binding = column.binding();
            if (replaced != null && binding != null) {
                String generator = column.property().generatorName().isEmpty()
                        ? Names.DEFAULT
                        : column.property().generatorName();
                rows.append(ROW.formatted(
                        column.property(), ReplacedGenerators.strategy(replaced), generator, binding.floor()));
            }
        }
        if (!rows.isEmpty()) {
            System.getLogger(Takeover.class.getName())
                    .log(
                            Level.INFO,
                            "These entities now get their ids from idgen:"
                                    + ROW.formatted("Entity", "Was", "Generator", "Starts above") + rows);
        }
    }
}
