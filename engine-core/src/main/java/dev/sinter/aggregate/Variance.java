package dev.sinter.aggregate;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.util.List;

/** Variance and standard deviation, all kinds of which share one accumulator for each input. */
record Variance(String name, boolean sample, boolean root) implements AggregateFunction {
    @Override
    public Expression declare(AggregateBuffer buffer, List<Expression> arguments, DataType result) {
        List<Attribute> slots =
                buffer.accumulate("moments", arguments, buffer.present(arguments), () -> moments(arguments.get(0)));
        Implementation finish = Implementation.of(Moments.class, "spread", sample ? 1 : 0, root);
        return Call.of(finish, result, slots.get(0), slots.get(2));
    }

    /** The count, the mean and the sum of squared deviations. */
    static List<Accumulator.Slot> moments(Expression value) {
        SlotDefinition count = new SlotDefinition("count", AtomicType.DOUBLE);
        SlotDefinition mean = new SlotDefinition("mean", AtomicType.DOUBLE);
        SlotDefinition squares = new SlotDefinition("squares", AtomicType.DOUBLE);
        Literal zero = Literal.of(0.0);
        return List.of(
                count.folding(zero, Sums.method("addDouble"), Literal.of(1.0), Domain.ANY.withNullable(false)),
                mean(count, mean, value),
                squares.slot(
                        zero,
                        call("nextSquares", count.current(), mean.current(), squares.current(), value),
                        call(
                                "mergeSquares",
                                count.current(),
                                mean.current(),
                                squares.current(),
                                count.incoming(),
                                mean.incoming(),
                                squares.incoming())));
    }

    static Accumulator.Slot mean(SlotDefinition count, SlotDefinition mean, Expression value) {
        return mean.slot(
                Literal.of(0.0),
                call("nextMean", count.current(), mean.current(), value),
                call("mergeMeans", count.current(), mean.current(), count.incoming(), mean.incoming()));
    }

    private static Expression call(String method, Expression... arguments) {
        return Call.of(Implementation.of(Moments.class, method), AtomicType.DOUBLE, arguments);
    }
}
