package dev.sinter.execution;

import dev.sinter.codegen.CodegenSupport;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Invocation;
import dev.sinter.physical.LimitExec;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.StepSupport;
import dev.sinter.physical.WholeStageCodegenExec;
import dev.sinter.physical.join.JoinExec;
import dev.sinter.types.ObjectType;
import dev.sinter.vector.Hashing;
import dev.sinter.vectorized.BatchInterpreter;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a stage that can run in steps.
 *
 * @param hash the same for stages of the same operators and functions, whatever their columns and constants. Those mostly
 *     have the same source, and where they do not, it costs no more than a compilation
 * @param forgoneNanos about what fused code would save on a row that passed through all of the stage
 */
record StageShape(long hash, double forgoneNanos) {
    /** Each column of each operator may take a vector for every worker, and each node an array. */
    private static final int MAX_VECTORS = 1500;

    private static final int MAX_DEPTH = 50;

    /** Null for a stage that cannot run in steps. */
    static @Nullable StageShape of(WholeStageCodegenExec stage) {
        long hash = 0;
        double nanos = 0;
        int vectors = 0;
        boolean limited = false;
        for (PhysicalPlan node = stage.child(0); node instanceof CodegenSupport operator; node = node.child(0)) {
            if (!(node instanceof StepSupport stepped) || !stepped.canStep()) {
                return null;
            }
            // A batch would go past the last row that a limit wants, and might fail there.
            limited = (limited && !operator.blocks()) || node instanceof LimitExec;
            if (limited && node instanceof JoinExec join && join.wantsSingleMatch()) {
                return null;
            }
            hash = Hashing.combine(
                    hash, node.getClass().hashCode() + node.output().size());
            vectors += node.output().size();
            for (Expression expression : stepped.stepExpressions()) {
                vectors += expression.depth() > MAX_DEPTH ? MAX_VECTORS : BatchInterpreter.innerNodes(expression);
                if (vectors >= MAX_VECTORS || (limited && expression.canFail()) || showsOrder(expression)) {
                    return null;
                }
                hash = Hashing.combine(hash, hashOf(expression));
                nanos += BatchInterpreter.forgoneNanos(expression);
            }
            if (node.children().isEmpty()) {
                break;
            }
        }
        return vectors < MAX_VECTORS ? new StageShape(hash, nanos + 1) : null;
    }

    /** Whether one could tell in which order an expression and others are evaluated. */
    private static boolean showsOrder(Expression expression) {
        boolean shows = !expression.nodeDeterministic()
                || expression.type() instanceof ObjectType
                || (expression instanceof Invocation call
                        && call.implementation().userCode() != null);
        for (int i = 0; !shows && i < expression.children().size(); i++) {
            shows = showsOrder(expression.child(i));
        }
        return shows;
    }

    private static long hashOf(Expression expression) {
        long hash = expression instanceof Invocation call
                ? call.implementation().method().hashCode()
                : expression.getClass().hashCode() + expression.type().layout().hashCode();
        for (Expression child : expression.children()) {
            hash = Hashing.combine(hash, hashOf(child));
        }
        return hash;
    }
}
