package dev.sinter;

import dev.sinter.analysis.unresolved.GroupBy;
import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.UnresolvedCast;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;

/**
 * A DataFrame's rows in groups, waiting for their aggregates. The result has the keys, then the aggregates.
 *
 * <pre>{@code
 * orders.groupBy("city").agg(sum("amount").as("total"), count("*"));
 * }</pre>
 */
public final class GroupedData {
    private final DataFrame input;
    private final List<Column> keys;

    GroupedData(DataFrame input, List<Column> keys) {
        this.input = input;
        this.keys = keys;
    }

    /** Computes expressions over aggregates and keys for each group. */
    public DataFrame agg(Column first, Column... rest) {
        return aggregate(LogicalPlan.concat(List.of(first), List.of(rest)));
    }

    /** The number of rows in each group, in a column named {@code count}. */
    public DataFrame count() {
        return agg(Functions.count(Functions.lit(1)).as("count"));
    }

    DataFrame aggregate(List<Column> aggregates) {
        List<Expression> keyItems = input.items(keys);
        List<Expression> grouping = new ArrayList<>();
        for (Expression item : keyItems) {
            Expression key = item instanceof Alias alias ? alias.unaliased() : item;
            // SQL would read a bare integer as a position in the select list.
            grouping.add(key instanceof Literal literal ? new UnresolvedCast(key, literal.type()) : key);
        }
        List<Expression> items = LogicalPlan.concat(keyItems, input.items(aggregates));
        return input.derive(new Select(items, input.plan()).groupBy(GroupBy.of(grouping)));
    }
}
