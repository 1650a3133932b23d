package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import java.util.List;

/**
 * Resolves a condition on groups. A name means an item of the select list, unless the input has a column of that name
 * and it stands in an aggregate or in a grouping key.
 */
final class HavingResolver {
    private final Aggregation aggregation;
    private final Scope scope;
    private final SelectList list;

    private HavingResolver(Aggregation aggregation, SelectList list, Scope scope) {
        this.aggregation = aggregation;
        this.list = list;
        this.scope = scope;
    }

    static Expression resolve(Expression written, Aggregation aggregation, SelectList list, Scope base) {
        Expression bound = new HavingResolver(aggregation, list, base).bindKeys(written);
        return ExpressionResolver.resolve(
                bound, base.withLayers(list.columns(), base.input()).withAggregation(aggregation));
    }

    /** Replaces the names in grouping keys by the input's columns, where the select list would otherwise hide them. */
    private Expression bindKeys(Expression node) {
        if (!node.exists(this::isHidden)) {
            return node;
        }
        if (!isKey(node)) {
            return node.mapChildren(this::bindKeys);
        }
        return node.transformUp(part -> part instanceof UnresolvedAttribute name && isHidden(name)
                ? ExpressionResolver.resolve(name, scope)
                : part);
    }

    private boolean isHidden(Expression node) {
        if (!(node instanceof UnresolvedAttribute name)) {
            return false;
        }
        for (int length = name.parts().size(); length > 0; length--) {
            List<String> column = name.parts().subList(0, length);
            List<Attribute> columns = scope.input().matching(column);
            if (!columns.isEmpty()) {
                List<Attribute> items = list.columns().matching(column);
                return columns.size() == 1 && !items.isEmpty() && !items.equals(columns);
            }
        }
        return false;
    }

    private boolean isKey(Expression node) {
        try {
            Expression resolved = ExpressionResolver.resolve(node, scope);
            // A name may go on from a key to one of its fields.
            return node instanceof UnresolvedAttribute
                    ? resolved.exists(aggregation::isKey)
                    : aggregation.isKey(resolved);
        } catch (SinterException meaninglessOnInput) {
            // It may make sense on the select list; if not, resolving it there reports why.
            return false;
        }
    }
}
