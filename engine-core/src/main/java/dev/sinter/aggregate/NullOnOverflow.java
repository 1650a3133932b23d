package dev.sinter.aggregate;

import dev.sinter.expression.Call;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import java.util.List;

/** {@code try_sum} and {@code try_avg}. An error in the argument is still an error. */
record NullOnOverflow(String name, AggregateFunction strict) implements AggregateFunction {
    @Override
    public Expression declare(AggregateBuffer buffer, List<Expression> arguments, DataType result) {
        Expression value = strict.declare(buffer, arguments, result);
        if (!value.canFail()) {
            return value;
        }
        Total total = Total.of(buffer, arguments.get(0));
        Expression count = Literal.of(1L);
        int digits = 0;
        if (strict == Aggregates.AVG && result instanceof DecimalType mean) {
            count = Count.rows(buffer, total.guard());
            digits = mean.scale() - ((DecimalType) arguments.get(0).type()).scale();
        }
        Expression fits = Call.of(
                Totals.fitting(result, digits), AtomicType.BOOLEAN, total.top(), total.high(), total.low(), count);
        return CaseWhen.of(fits, value, Literal.nullOf(result));
    }
}
