package dev.sinter.aggregate;

import dev.sinter.coercion.Coercion;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DayTimeIntervalType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.YearMonthIntervalType;
import java.util.List;

/** {@code avg}, which has no state of its own: it divides the slots of {@code sum} by that of {@code count}. */
final class Average implements AggregateFunction {
    static DataType resultType(DataType input) {
        if (input instanceof DecimalType decimal) {
            return new DecimalType(
                    Math.min(decimal.precision() + 4, DecimalType.MAX_PRECISION),
                    Math.min(decimal.scale() + 4, DecimalType.MAX_PRECISION));
        }
        if (input instanceof DayTimeIntervalType) {
            return DayTimeIntervalType.DAY_TO_SECOND;
        }
        return input instanceof YearMonthIntervalType ? YearMonthIntervalType.YEAR_TO_MONTH : AtomicType.DOUBLE;
    }

    @Override
    public String name() {
        return "avg";
    }

    @Override
    public Expression declare(AggregateBuffer buffer, List<Expression> arguments, DataType result) {
        Expression value = arguments.get(0);
        if (result == AtomicType.DOUBLE && !value.type().isIntegral()) {
            Expression guard = buffer.present(arguments);
            Expression sum = Sum.ofDoubles(buffer, value, guard);
            return Count.nullIfNone(
                    buffer, guard, Call.of(method("doubleMean"), result, sum, Count.rows(buffer, guard)));
        }
        Total total = Total.of(buffer, value);
        Expression count = Count.rows(buffer, total.guard());
        return Count.nullIfNone(buffer, total.guard(), divide(total, count, value.type(), result));
    }

    private static Expression divide(Total total, Expression count, DataType input, DataType result) {
        if (Coercion.isInterval(result)) {
            String name = result instanceof YearMonthIntervalType ? "monthsMean" : "roundedMean";
            return Call.of(method(name), result, total.as(result), count);
        }
        Implementation mean = input instanceof DecimalType decimal
                ? Totals.decimalMean(decimal, (DecimalType) result)
                : method("integerMean");
        return Call.of(mean, result, total.top(), total.high(), total.low(), count);
    }

    private static Implementation method(String name) {
        return Implementation.of(Totals.class, name);
    }
}
