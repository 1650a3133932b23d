package dev.sinter.aggregate;

import dev.sinter.cast.Casts;
import dev.sinter.coercion.Coercion;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import java.util.List;

/** {@code sum}, which is exact for everything but floating-point numbers. */
final class Sum implements AggregateFunction {
    static DataType resultType(DataType input) {
        if (input instanceof DecimalType decimal) {
            return new DecimalType(Math.min(decimal.precision() + 10, DecimalType.MAX_PRECISION), decimal.scale());
        }
        return input.isIntegral() ? AtomicType.LONG : Coercion.isInterval(input) ? input : AtomicType.DOUBLE;
    }

    @Override
    public String name() {
        return "sum";
    }

    @Override
    public Expression declare(AggregateBuffer buffer, List<Expression> arguments, DataType result) {
        if (result == AtomicType.DOUBLE) {
            Expression guard = buffer.present(arguments);
            return Count.nullIfNone(buffer, guard, ofDoubles(buffer, arguments.get(0), guard));
        }
        Total total = Total.of(buffer, arguments.get(0));
        return Count.nullIfNone(buffer, total.guard(), total.as(result));
    }

    static Attribute ofDoubles(AggregateBuffer buffer, Expression argument, Expression guard) {
        Expression value = Casts.to(argument, AtomicType.DOUBLE);
        return buffer.accumulate(
                        "sum",
                        List.of(value),
                        guard,
                        () -> List.of(new SlotDefinition("sum", AtomicType.DOUBLE)
                                .folding(
                                        Literal.of(0.0),
                                        Sums.method("addDouble"),
                                        value,
                                        Domain.ANY.withNullable(false))))
                .get(0);
    }
}
