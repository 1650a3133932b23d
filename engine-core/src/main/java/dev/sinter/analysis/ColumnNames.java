package dev.sinter.analysis;

import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.analysis.unresolved.UnresolvedCast;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.analysis.unresolved.UnresolvedWindow;
import dev.sinter.analysis.unresolved.WindowDefinition;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.Not;
import dev.sinter.function.CustomFunction;
import dev.sinter.function.FunctionRegistry;
import java.util.List;
import java.util.Set;

/** Names a select item that has no alias. The name comes from the text, so a function's rewrite does not show in it. */
final class ColumnNames {
    /** The functions whose default frame Spark writes with ROWS. */
    private static final Set<String> RANKING = Set.of("row_number", "rank", "dense_rank", "percent_rank", "ntile");

    /** The functions whose schema and options Spark leaves out. */
    private static final Set<String> WITH_OPTIONS =
            Set.of("from_json", "to_json", "schema_of_json", "from_csv", "to_csv", "schema_of_csv");

    private ColumnNames() {}

    static String of(Expression written, Scope scope, FunctionRegistry functions) {
        Expression uncast = written;
        while (uncast instanceof UnresolvedCast) {
            uncast = uncast.child(0);
        }
        if (uncast instanceof UnresolvedAttribute || uncast instanceof NamedExpression) {
            return uncast instanceof NamedExpression named ? named.name() : uncast.sql();
        }
        return written.transformUp(node -> asSparkWritesIt(node, scope, functions))
                .sql();
    }

    private static Expression asSparkWritesIt(Expression node, Scope scope, FunctionRegistry functions) {
        if (node instanceof UnresolvedAttribute name && name.parts().size() > 1) {
            // A table's name is left out, but not the way from a column to its field.
            List<String> parts = name.parts();
            return new UnresolvedAttribute(
                    List.of(String.join(".", parts.subList(scope.columnLength(parts) - 1, parts.size()))));
        }
        if (node instanceof UnresolvedFunction call) {
            CustomFunction own = call.lookUpIn(functions).custom(call.name());
            if (own != null) {
                return call.boundTo(own);
            }
            if (!functions.contains(call.name())) {
                return RoutineResolver.asNamed(call, scope.environment());
            }
        }
        if (node instanceof Comparison comparison && comparison.operator() == Comparison.Operator.NOT_EQUAL) {
            return new Not(Comparison.equal(comparison.left(), comparison.right()));
        }
        if (node instanceof UnresolvedFunction call
                && WITH_OPTIONS.contains(call.name())
                && call.arguments().size() > 1) {
            return new UnresolvedFunction(call.name(), List.of(call.child(0)));
        }
        if (node instanceof UnresolvedFunction call
                && call.name().endsWith("variant_get")
                && call.arguments().size() == 3) {
            return new UnresolvedFunction(call.name(), call.arguments().subList(0, 2));
        }
        if (node instanceof UnresolvedWindow window) {
            WindowDefinition spec = WindowResolver.definition(window.window(), scope.windows());
            return new UnresolvedWindow(
                    window.child(0), spec.frame() == null ? withDefaultFrame(spec, window.child(0)) : spec);
        }
        return node;
    }

    private static WindowDefinition withDefaultFrame(WindowDefinition spec, Expression function) {
        boolean ordered = !spec.order().isEmpty();
        boolean ranks = function instanceof UnresolvedFunction call && RANKING.contains(call.name());
        WindowDefinition.Bound start = new WindowDefinition.Bound(WindowDefinition.Direction.PRECEDING, null);
        WindowDefinition.Bound end = new WindowDefinition.Bound(
                ordered ? WindowDefinition.Direction.CURRENT_ROW : WindowDefinition.Direction.FOLLOWING, null);
        return WindowDefinition.of(
                spec.partitionKeys(), spec.order(), new WindowDefinition.FrameSpec(ordered && !ranks, start, end));
    }
}
