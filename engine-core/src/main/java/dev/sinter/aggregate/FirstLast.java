package dev.sinter.aggregate;

import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Coalesce;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Or;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.util.List;

/**
 * {@code first} and {@code last}. A partial state that is merged in counts as coming later.
 *
 * @param ofKeptRow whether it stands for its column in the one row that is kept of a group, which is never empty
 */
public record FirstLast(String name, boolean last, boolean ignoreNulls, boolean ofKeptRow)
        implements AggregateFunction {
    public FirstLast(String name, boolean last, boolean ignoreNulls) {
        this(name, last, ignoreNulls, false);
    }

    /** A column of the row that is kept where duplicates are dropped. The aggregate must have keys. */
    public static AggregateCall ofKeptRow(Expression column) {
        return new AggregateCall(new FirstLast("first", false, false, true), List.of(column), column.type());
    }

    @Override
    public boolean ignoresDuplicates() {
        return true;
    }

    @Override
    public boolean followsInputOrder() {
        return true;
    }

    @Override
    public boolean picksBlindly() {
        return true;
    }

    @Override
    public Expression declare(AggregateBuffer buffer, List<Expression> arguments, DataType result) {
        Expression value = arguments.get(0);
        String kind = last ? "last" : "first";
        if (ignoreNulls || !buffer.input().nullable(value)) {
            return buffer.accumulate(kind, arguments, buffer.present(arguments), () -> skippingNulls(value))
                    .get(0);
        }
        return buffer.accumulate(kind + " or null", arguments, buffer.present(List.of()), () -> keepingNulls(value))
                .get(0);
    }

    private List<Accumulator.Slot> skippingNulls(Expression value) {
        SlotDefinition kept = new SlotDefinition(name, value.type());
        Expression update = last ? value : new Coalesce(List.of(kept.current(), value));
        Expression merge = new Coalesce(
                last ? List.of(kept.incoming(), kept.current()) : List.of(kept.current(), kept.incoming()));
        return List.of(kept.slot(Literal.nullOf(value.type()), update, merge));
    }

    private List<Accumulator.Slot> keepingNulls(Expression value) {
        SlotDefinition kept = new SlotDefinition(name, value.type());
        SlotDefinition seen = new SlotDefinition("seen", AtomicType.BOOLEAN);
        Expression update = last ? value : CaseWhen.of(seen.current(), kept.current(), value);
        Expression merge = last
                ? CaseWhen.of(seen.incoming(), kept.incoming(), kept.current())
                : CaseWhen.of(seen.current(), kept.current(), kept.incoming());
        return List.of(
                kept.slot(Literal.nullOf(value.type()), update, merge),
                seen.slot(Literal.FALSE, Literal.TRUE, new Or(List.of(seen.current(), seen.incoming()))));
    }
}
