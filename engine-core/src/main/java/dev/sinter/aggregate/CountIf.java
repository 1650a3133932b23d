package dev.sinter.aggregate;

import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.util.List;

/** {@code count_if}. It adds the condition as 0 or 1, since a guard would be a branch that is hard to predict. */
final class CountIf implements AggregateFunction {
    @Override
    public String name() {
        return "count_if";
    }

    @Override
    public Expression declare(AggregateBuffer buffer, List<Expression> arguments, DataType result) {
        return buffer.accumulate(name(), arguments, buffer.present(arguments), () -> {
                    Expression one = Sums.call("oneIfTrue", AtomicType.LONG, arguments.get(0));
                    Domain domain = new Domain(0, buffer.maxRows(), false);
                    return List.of(new SlotDefinition("count", result)
                            .folding(Literal.of(0L), Sums.method("add"), one, domain));
                })
                .get(0);
    }

    @Override
    public Literal emptyResult(DataType result) {
        return Literal.of(0L);
    }
}
