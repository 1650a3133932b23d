package dev.sinter.aggregate;

import dev.sinter.expression.Expression;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import java.util.List;

/** {@code sum} or {@code avg} when ANSI mode is off: a bigint wraps around, and a decimal that overflows is NULL. */
public record LegacyTotal(AggregateFunction strict) implements AggregateFunction {
    /** The same call without errors, or the call itself if it cannot overflow, or only after ten billion rows. */
    public static AggregateCall of(AggregateCall call) {
        return differs(call)
                ? new AggregateCall(new LegacyTotal(call.function()), call.arguments(), call.type())
                : call;
    }

    /** Whether a call is an ANSI sum or mean that would be another outside ANSI mode. */
    public static boolean differs(AggregateCall call) {
        boolean sums = call.function().equals(Aggregates.SUM);
        if (!sums && !call.function().equals(Aggregates.AVG)) {
            return false;
        }
        return call.type() instanceof DecimalType result
                ? result.precision() == DecimalType.MAX_PRECISION
                : sums && call.type() == AtomicType.LONG;
    }

    @Override
    public String name() {
        return strict.name();
    }

    @Override
    public Expression declare(AggregateBuffer buffer, List<Expression> arguments, DataType result) {
        if (result instanceof DecimalType) {
            return new NullOnOverflow(name(), strict).declare(buffer, arguments, result);
        }
        Total total = Total.of(buffer, arguments.get(0));
        return Count.nullIfNone(buffer, total.guard(), total.low());
    }
}
