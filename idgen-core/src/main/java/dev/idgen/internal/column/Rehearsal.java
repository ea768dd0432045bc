package dev.idgen.internal.column;

import dev.idgen.IdGenerator;
import dev.idgen.internal.input.Names;
import dev.idgen.internal.input.Problems;
import dev.idgen.internal.takeover.TakeoverSettings;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs the real checks of a group's columns on throwaway generators, and so changes nothing. */
record Rehearsal(ColumnGroup group) {

    private static final Duration OVERLAP_TIME_LIMIT = Duration.ofDays(1);

    /** Adds to the report what a takeover would do and refuse, in either mode. */
    void report(List<IdColumn> columns) {
        TakeoverReport report = group.all.report();
        try (ColumnHost.Sandbox sandbox = group.all.host.sandbox();
                ColumnStore.Session session = group.store.open()) {
            sandbox.ledgerProblem().ifPresent(report::wouldRefuse);
            report.addRehearsed(columns, plan(columns, sandbox.binder(OVERLAP_TIME_LIMIT), session));
            List<IdColumn> rolling = columns.stream()
                    .filter(IdColumn::isDryRun)
                    .map(column -> column.takenOverIn(TakeoverSettings.Mode.ROLLING))
                    .toList();
            report.addRolling(plan(rolling, sandbox.binder(Duration.ZERO), session));
        }
    }

    /** Finds what else is wrong with the columns, in a start that has already failed. */
    void addProblemsOf(List<IdColumn> columns, Problems problems) {
        try (ColumnHost.Sandbox sandbox = group.all.host.emptySandbox();
                ColumnStore.Session session = group.store.open()) {
            problems.attempt(plan(columns, sandbox.binder(Duration.ZERO), session)::throwIfRefused);
        }
    }

    private BindingRound plan(List<IdColumn> columns, ColumnBinder binder, ColumnStore.Session session) {
        Map<IdColumn, IdGenerator> wanted = new LinkedHashMap<>();
        BindingRound unnamed = new BindingRound(binder, new ColumnRecords(binder.client));
        for (IdColumn column : columns) {
            String name = Names.orDefault(column.property().generatorName());
            unnamed.attempt(column, () -> {
                column.property().check();
                wanted.put(column, binder.generators.get(name));
            });
        }
        BindingRound round = binder.plan(wanted, session, group.circumstances());
        round.refused.putAll(unnamed.refused);
        return round;
    }
}
