package dev.sinter.runtime;

import dev.sinter.expression.Expression;
import java.util.List;

/**
 * A test that one operator works out while the query runs, and scans below it apply. It only saves work, so on its way
 * down it must change neither the rows that its source keeps nor the errors that operators raise.
 *
 * @param id its number within the query
 * @param mayDistort whether a row that fails it, or has NULL in its column, may reach the source with wrong values, as it
 *     does if the filter drops its partner in an outer join. That holds for a join's filter until it passes an expression
 *     that can fail
 * @param strict whether it has passed an aggregate, and so must drop either all rows of a group or none
 */
public record RuntimeFilter(int id, boolean mayDistort, boolean strict) {
    /** This filter below an operator that evaluates these expressions. */
    public RuntimeFilter below(List<? extends Expression> expressions) {
        for (Expression expression : expressions) {
            if (mayDistort && expression.canFail()) {
                return belowFailing();
            }
        }
        return this;
    }

    /** This filter below an operator that can fail on a row which should not have reached it. */
    public RuntimeFilter belowFailing() {
        return new RuntimeFilter(id, false, strict);
    }

    /** This filter below an aggregate, one of whose keys is its column. */
    public RuntimeFilter belowAggregate() {
        return new RuntimeFilter(id, mayDistort, strict || !mayDistort);
    }
}
