package dev.idgen.internal.mybatis;

import dev.idgen.IdRefusedException;
import dev.idgen.internal.column.IdColumn;
import dev.idgen.internal.column.ValueType;
import dev.idgen.internal.input.Problems;
import dev.idgen.internal.mybatis.Homes.Evidence;
import dev.idgen.internal.mybatis.mapping.MappedEntity;
import dev.idgen.internal.mybatis.sql.Insert;
import dev.idgen.internal.mybatis.sql.SqlName;
import dev.idgen.internal.mybatis.statement.InsertStatement;
import dev.idgen.internal.mybatis.statement.Template;
import dev.idgen.internal.stack.IdField;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the annotated columns that mappings and statements reveal at start-up. A statement may also write an id as a
 * reference, so what is in doubt waits for the first insert.
 */
final class AnnotatedColumns {

    private record Use(IdField field, InsertStatement statement, Insert insert) {}

    private final MybatisStack stack;
    private final Problems problems;
    private final Set<IdColumn> found = new LinkedHashSet<>();

    private AnnotatedColumns(MybatisStack stack, Problems problems) {
        this.stack = stack;
        this.problems = problems;
    }

    static Set<IdColumn> of(MybatisStack stack, List<InsertStatement> statements, Problems problems) {
        AnnotatedColumns columns = new AnnotatedColumns(stack, problems);
        stack.entities().mapped().forEach(columns::addMapped);
        statements.stream()
                .flatMap(columns::usesIn)
                .collect(Collectors.groupingBy(Use::field, LinkedHashMap::new, Collectors.toList()))
                .forEach(columns::addUsed);
        return columns.found;
    }

    private List<IdField> fieldsOf(Class<?> type) {
        List<IdField> fields = new ArrayList<>();
        problems.attempt(() -> fields.addAll(stack.entities().fieldsOf(type)));
        return fields;
    }

    private void addMapped(MappedEntity entity) {
        fieldsOf(entity.type())
                .forEach(field -> entity.columnOf(field.name())
                        .ifPresent(column -> found.add(stack.homes().column(field, entity.table(), column))));
    }

    private Stream<Use> usesIn(InsertStatement statement) {
        List<IdField> fields = statement.types().beans().stream()
                .flatMap(type -> fieldsOf(type).stream())
                .toList();
        for (IdField field : fields) {
            Stream.ofNullable(field.declaredColumn()).forEach(found::add);
            try {
                AnnotationPlanner.refuseOtherKeySource(statement, field.property());
            } catch (IdRefusedException refusal) {
                stack.warnings().once(refusal.problem() + " That insert will be refused. " + refusal.fix());
            }
        }
        return fields.stream()
                .flatMap(field -> statement.expectedInserts().stream().map(insert -> new Use(field, statement, insert)))
                .filter(use -> !stack.numbered().wholeOf(use.insert().table()).contains(Template.SUBSTITUTION));
    }

    private void addUsed(IdField field, List<Use> uses) {
        List<Use> own = uses.stream().filter(this::isOwn).toList();
        if (own.isEmpty()) {
            List<Use> writing = uses.stream()
                    .filter(use -> stack.homes().of(field, use.insert().table()) == Evidence.NONE
                            && use.statement().types().beans().size() == 1
                            && writtenColumns(use).anyMatch(column -> SqlName.spells(column, field.name())))
                    .toList();
            long tables = writing.stream()
                    .map(use -> SqlName.plain(use.insert().table()))
                    .distinct()
                    .count();
            own = tables == 1 ? writing : List.of();
        }
        own.forEach(use -> stack.homes().add(field, use.insert().table()));
        own.stream()
                .filter(use -> field.declaredColumn() == null
                        && field.property().type() != ValueType.UUID
                        && stack.homes().mappingOf(field).isEmpty()
                        && !stack.numbered().hasUnknownSiblings(use.insert().table()))
                .sorted(Comparator.comparing(
                        use -> writtenColumns(use).findAny().isEmpty()))
                .forEach(use -> columnOf(use)
                        .ifPresent(column -> found.add(
                                stack.homes().column(field, use.insert().table(), column))));
    }

    private boolean isOwn(Use use) {
        return stack.homes().of(use.field(), use.insert().table()) == Evidence.FOR
                || (use.statement().expectedInserts().size() == 1
                        && use.statement().asksFor(use.field().property()));
    }

    private static Stream<String> writtenColumns(Use use) {
        return use.statement().template().columnsGiven(use.field().name(), use.insert());
    }

    private Optional<String> columnOf(Use use) {
        IdField field = use.field();
        String table = use.insert().table();
        List<String> written = writtenColumns(use).toList();
        // With several classes among the arguments, the property of that name may be another's.
        boolean isUnambiguous =
                written.size() == 1 && use.statement().types().beans().size() == 1;
        return written.stream()
                .filter(column -> isUnambiguous || SqlName.spells(column, field.name()))
                .findFirst()
                .or(() -> written.isEmpty() && !table.contains(Template.SUBSTITUTION)
                        ? stack.homes().columnFor(field, table, use.statement(), stack.shapes()::ofIfConnected)
                        : Optional.empty());
    }
}
