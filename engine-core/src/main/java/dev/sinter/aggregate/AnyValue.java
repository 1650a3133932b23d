package dev.sinter.aggregate;

import dev.sinter.expression.Expression;
import dev.sinter.types.DataType;
import java.util.List;

/** Any value that is not NULL. The maximum is the cheapest where it takes one word, and otherwise the first. */
final class AnyValue implements AggregateFunction {
    @Override
    public String name() {
        return "any_value";
    }

    @Override
    public boolean ignoresDuplicates() {
        return true;
    }

    @Override
    public boolean picksBlindly() {
        return true;
    }

    @Override
    public Expression declare(AggregateBuffer buffer, List<Expression> arguments, DataType result) {
        AggregateFunction cheapest = Extreme.fitsWord(result) ? Aggregates.MAX : new FirstLast(name(), false, true);
        return cheapest.declare(buffer, arguments, result);
    }
}
