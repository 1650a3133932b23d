package dev.sinter.analysis;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Cast;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.OpenParameter;
import dev.sinter.expression.ParameterUse;
import dev.sinter.expression.ParameterUse.Clock;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.types.DataType;
import java.util.List;

/**
 * How one analysis reads the times that {@link ParameterTyping} says nothing about, as in {@code n < (SELECT ?)}. They may
 * reach a column by any way, so the analyzer tries both readings, and keeps the one that leaves fewer instants meeting
 * wall-clock times.
 */
final class ClockGuess {
    private final Clock clock;
    private boolean needed;
    private int storedCrossings;

    ClockGuess(Clock clock) {
        this.clock = clock;
    }

    Literal valueOf(OpenParameter parameter) {
        if (parameter.use().clock() != Clock.NONE) {
            return parameter.value();
        }
        needed = true;
        return parameter.usedAs(new ParameterUse(parameter.use().type(), clock)).value();
    }

    /** Notes that columns will be stored in columns of other types. */
    void stores(List<Attribute> columns, List<DataType> types) {
        for (int i = 0; i < Math.min(columns.size(), types.size()); i++) {
            storedCrossings += crosses(columns.get(i).type(), types.get(i)) ? 1 : 0;
        }
    }

    /** How often the two kinds of time meet in the analyzed plan, or 0 if nothing was guessed. */
    int crossingsIn(LogicalPlan plan) {
        return needed ? storedCrossings + count(plan) : 0;
    }

    private static int count(LogicalPlan plan) {
        int crossings = 0;
        for (LogicalPlan operator : plan.collect(LogicalPlan.class)) {
            for (Expression expression : operator.expressions()) {
                for (Cast cast : expression.collect(Cast.class)) {
                    crossings += cast.isImplicit() && crosses(cast.child(0).type(), cast.type()) ? 1 : 0;
                }
            }
            for (SubqueryExpression subquery : operator.subqueries()) {
                crossings += count(subquery.plan());
            }
        }
        return crossings;
    }

    private static boolean crosses(DataType from, DataType to) {
        Clock first = Clock.of(List.of(from));
        Clock second = Clock.of(List.of(to));
        return first != second && first != Clock.NONE && second != Clock.NONE;
    }
}
