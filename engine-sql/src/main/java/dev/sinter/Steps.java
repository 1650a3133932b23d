package dev.sinter;

import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.UnresolvedFilter;
import dev.sinter.analysis.unresolved.UnresolvedSort;
import dev.sinter.expression.Attribute;
import dev.sinter.plan.LeafNode;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.session.SessionState;
import java.util.List;

/** Analyzes one step over a Dataset's plan at a cost that does not grow with the steps before it. */
final class Steps {
    private Steps() {}

    static LogicalPlan analyze(SessionState session, LogicalPlan step) {
        boolean readsOnlyColumns =
                step instanceof Select || step instanceof UnresolvedFilter || step instanceof UnresolvedSort;
        if (!readsOnlyColumns
                || step.child(0) instanceof LeafNode
                || !step.child(0).resolved()) {
            return session.analyze(step);
        }
        LogicalPlan input = step.child(0);
        return session.analyze(step.withChildren(List.of(new Input(input.output()))))
                .transformUp(node -> node instanceof Input ? input : node);
    }

    /** Stands for a plan that is analyzed already. */
    private static final class Input extends LeafNode {
        private final List<Attribute> columns;

        Input(List<Attribute> columns) {
            this.columns = columns;
        }

        @Override
        public LeafNode withOutput(List<Attribute> attributes) {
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
