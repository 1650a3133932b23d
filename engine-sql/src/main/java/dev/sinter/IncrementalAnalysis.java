package dev.sinter;

import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.SetOperation;
import dev.sinter.analysis.unresolved.UnresolvedFilter;
import dev.sinter.analysis.unresolved.UnresolvedSort;
import dev.sinter.expression.Attribute;
import dev.sinter.function.calendar.TimeWindows;
import dev.sinter.plan.LeafNode;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Union;
import dev.sinter.rule.NodeKinds;
import dev.sinter.session.SessionState;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Analyzes one step over a Dataset's plan at a cost that does not grow with the steps before it. */
final class IncrementalAnalysis {
    private IncrementalAnalysis() {}

    static LogicalPlan analyze(SessionState session, LogicalPlan step) {
        boolean readsOnlyColumns =
                step instanceof Select || step instanceof UnresolvedFilter || step instanceof UnresolvedSort;
        // A subquery may hold a part of the input, which the analyzer must see in order to tell the two apart.
        if (!readsOnlyColumns
                || step.has(NodeKinds.SUBQUERY)
                || step.child(0) instanceof LeafNode
                || !step.child(0).resolved()
                || mayJoinSessions(step)) {
            return session.analyze(step);
        }
        LogicalPlan input = step.child(0);
        try {
            return session.analyze(step.withChildren(List.of(new Input(input.output()))))
                    .transformUp(node -> node instanceof Input ? input : node);
        } catch (SinterException e) {
            // The stand-in lacks the hidden column of the files below.
            if (!e.reason().toLowerCase(Locale.ROOT).contains("_metadata")) {
                throw e;
            }
            return session.analyze(step);
        }
    }

    /** Only the plan below tells whether a struct of a start and an end holds sessions, which grouping joins. */
    private static boolean mayJoinSessions(LogicalPlan step) {
        if (step instanceof Select select
                && (select.clauses().distinct() || select.clauses().groupBy() != null)) {
            for (Attribute column : step.child(0).output()) {
                if (column.type() instanceof StructType && TimeWindows.isPeriod(column.type())) {
                    return true;
                }
            }
        }
        return false;
    }

    /** UNION ALL of two plans that have no attribute in common. A chain of them becomes one union. */
    static LogicalPlan unionAll(SessionState session, LogicalPlan left, LogicalPlan right) {
        List<LogicalPlan> standIns = List.of(new Input(left.output()), new Input(right.output()));
        LogicalPlan union = session.analyze(new SetOperation(SetOperation.Kind.UNION, true, standIns));
        List<LogicalPlan> inputs = new ArrayList<>();
        for (int side = 0; side < 2; side++) {
            LogicalPlan given = side == 0 ? left : right;
            LogicalPlan input = union.child(side).transformUp(node -> node instanceof Input ? given : node);
            inputs.addAll(input instanceof Union ? input.children() : List.of(input));
        }
        return new Union(inputs, union.output());
    }

    /** Stands for a plan that is analyzed already. */
    private static final class Input extends LeafNode {
        private final List<Attribute> columns;

        Input(List<Attribute> columns) {
            this.columns = columns;
        }

        @Override
        public LeafNode withOutput(List<Attribute> attributes) {
            if (attributes.equals(columns)) {
                return this;
            }
            throw SinterException.internal("the input of a Dataset's step was renamed");
        }

        @Override
        protected List<Attribute> computeOutput() {
            return columns;
        }

        @Override
        protected List<?> properties() {
            return columns;
        }

        @Override
        public String describe() {
            return "Input " + columns;
        }
    }
}
