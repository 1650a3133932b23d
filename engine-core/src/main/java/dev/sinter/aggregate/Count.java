package dev.sinter.aggregate;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.util.List;

/** {@code count}, whose slots other functions share to learn whether they have seen a row. */
final class Count implements AggregateFunction {
    /** The kind of the accumulator that counts rows. */
    static final String KIND = "count";

    @Override
    public String name() {
        return "count";
    }

    @Override
    public Expression declare(AggregateBuffer buffer, List<Expression> arguments, DataType result) {
        return rows(buffer, buffer.present(arguments));
    }

    @Override
    public Literal emptyResult(DataType result) {
        return Literal.of(0L);
    }

    /** The number of rows that pass a guard. */
    static Attribute rows(AggregateBuffer buffer, Expression guard) {
        return buffer.accumulate(KIND, List.of(), guard, () -> {
                    SlotDefinition count = new SlotDefinition("count", AtomicType.LONG);
                    return List.of(count.slot(
                            Literal.of(0L),
                            Sums.call("increment", AtomicType.LONG, count.current()),
                            Sums.call("add", AtomicType.LONG, count.current(), count.incoming()),
                            new Domain(0, buffer.maxRows(), false)));
                })
                .get(0);
    }

    /** A result that is NULL, and is not evaluated, if no row passed the guard. */
    static Expression nullIfNone(AggregateBuffer buffer, Expression guard, Expression result) {
        if (buffer.neverEmpty(guard)) {
            return result;
        }
        Expression some = new Comparison(Comparison.Operator.GREATER, rows(buffer, guard), Literal.of(0L));
        return CaseWhen.of(some, result, Literal.nullOf(result.type()));
    }
}
