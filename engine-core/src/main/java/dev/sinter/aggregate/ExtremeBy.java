package dev.sinter.aggregate;

import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Or;
import dev.sinter.types.DataType;
import java.util.List;

/** {@code min_by} and {@code max_by}. Of rows whose keys tie, the later wins. */
public record ExtremeBy(String name, boolean greatest) implements AggregateFunction {
    @Override
    public boolean picksBlindly() {
        return true;
    }

    @Override
    public Expression declare(AggregateBuffer buffer, List<Expression> arguments, DataType result) {
        Expression guard = buffer.present(arguments.subList(1, 2));
        return buffer.accumulate(name, arguments, guard, () -> slots(arguments.get(0), arguments.get(1)))
                .get(0);
    }

    private List<Accumulator.Slot> slots(Expression value, Expression key) {
        SlotDefinition kept = new SlotDefinition(name, value.type());
        SlotDefinition best = new SlotDefinition("key", key.type());
        Comparison.Operator beats = greatest ? Comparison.Operator.GREATER : Comparison.Operator.LESS;
        Expression stays = new Comparison(beats, best.current(), key);
        Expression staysInMerge =
                new Or(List.of(new IsNull(best.incoming()), new Comparison(beats, best.current(), best.incoming())));
        return List.of(choice(kept, stays, value, staysInMerge), choice(best, stays, key, staysInMerge));
    }

    private static Accumulator.Slot choice(
            SlotDefinition cell, Expression stays, Expression value, Expression staysInMerge) {
        return cell.slot(
                Literal.nullOf(value.type()),
                CaseWhen.of(stays, cell.current(), value),
                CaseWhen.of(staysInMerge, cell.current(), cell.incoming()));
    }
}
