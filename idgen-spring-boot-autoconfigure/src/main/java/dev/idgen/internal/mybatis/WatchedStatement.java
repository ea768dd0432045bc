package dev.idgen.internal.mybatis;

import dev.idgen.internal.mybatis.statement.InsertStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.ibatis.mapping.MappedStatement;
import org.apache.ibatis.plugin.Invocation;
import org.jspecify.annotations.Nullable;

/** An INSERT that may need ids, with what has been worked out about it. */
final class WatchedStatement {

    /** All that a plan depends on, where a statement with fixed tables is given one entity. */
    private record Shape(Class<?> entity, long unsetFields) {}

    private final MybatisStack stack;
    private final InsertStatement statement;
    private final StatementCopies copies;
    private final TakeoverPlanner takeover;
    private final Map<Shape, AnnotationPlan> plans = new ConcurrentHashMap<>();

    WatchedStatement(MybatisStack stack, MappedStatement mapped) {
        this.stack = stack;
        this.statement = InsertStatement.of(mapped, stack.entities());
        this.copies = new StatementCopies(mapped);
        this.takeover = new TakeoverPlanner(stack, statement);
    }

    boolean standsFor(MappedStatement mapped) {
        return statement.mapped().equals(mapped);
    }

    Object run(Invocation update, @Nullable Object parameter, List<Slot> slots) throws Throwable {
        List<Fill> fills = new ArrayList<>(2);
        if (!slots.isEmpty()) {
            Shape shape = statement.template().hasFixedTables() ? shapeOf(slots) : null;
            AnnotationPlan plan = planFor(parameter, slots, shape);
            if (!plan.placements().isEmpty()) {
                fills.add(new AnnotationFill(statement, plan, slots, shape != null));
            }
        }
        if (stack.taken().fills()) {
            takeover.plan(parameter).ifPresent(plan -> fills.add(new TakeoverFill(stack, statement, plan, parameter)));
        }
        return fills.isEmpty()
                ? update.proceed()
                : new RunningInsert(statement.mapped(), parameter, fills, stack.shapes()).run(update, copies);
    }

    private AnnotationPlan planFor(@Nullable Object parameter, List<Slot> slots, @Nullable Shape shape) {
        AnnotationPlan known = shape == null ? null : plans.get(shape);
        if (known != null) {
            return known;
        }
        AnnotationPlan plan = new AnnotationPlanner(stack, statement, parameter, slots).plan();
        long filled = plan.placements().stream()
                .filter(placement -> slots.get(placement.slot()).wasUnset)
                .count();
        if (shape != null && filled == Long.bitCount(shape.unsetFields())) {
            plans.put(shape, plan);
        }
        return plan;
    }

    /** Returns null if there are several entities. */
    @SuppressWarnings("ReferenceEquality")
    private static @Nullable Shape shapeOf(List<Slot> slots) {
        Object entity = slots.get(0).entity;
        long unset = 0;
        for (int index = 0; index < slots.size(); index++) {
            if (slots.get(index).entity != entity || index == Long.SIZE) {
                return null;
            }
            unset |= slots.get(index).wasUnset ? 1L << index : 0;
        }
        return new Shape(entity.getClass(), unset);
    }
}
