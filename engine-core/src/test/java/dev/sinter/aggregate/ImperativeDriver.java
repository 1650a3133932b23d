package dev.sinter.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.expression.Literal;
import dev.sinter.interpreter.Evaluator;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.util.Arrays;
import java.util.List;

/** Runs a call of an imperative aggregate over rows of one input, as the steps of an aggregation would. */
public final class ImperativeDriver {
    private final ObjectAccumulator accumulator;
    private final Evaluator guard;
    private final Evaluator[] arguments;

    public ImperativeDriver(Attribute column, AggregateCall call) {
        AggregateBuffer buffer = new AggregateBuffer(Facts.NONE, Long.MAX_VALUE, false);
        assertThat(buffer.declare(call).type()).isEqualTo(call.type());
        Interpreter interpreter = new Interpreter(List.of(column));
        accumulator = buffer.objectAccumulators().get(0);
        guard = interpreter.bindCondition(accumulator.guard());
        arguments = interpreter.bindAll(accumulator.arguments());
    }

    /** The state of some values. */
    public ImperativeAggregate.State update(List<Literal> values) {
        ImperativeAggregate.State state = accumulator.factory().get();
        Value[] inputs = new Value[arguments.length];
        for (Literal value : values) {
            Value[] row = {value.value()};
            if (guard.evaluate(row).isTrue()) {
                Arrays.setAll(inputs, i -> arguments[i].evaluate(row));
                state.update(inputs);
            }
        }
        return state;
    }

    /** The result, with the values aggregated in parts of this size and the parts merged between two empty states. */
    public Literal run(List<Literal> values, int partSize) {
        ImperativeAggregate.State total = update(List.of());
        merge(total, List.of());
        for (int from = 0; from < values.size(); from += partSize) {
            merge(total, values.subList(from, Math.min(values.size(), from + partSize)));
        }
        merge(total, List.of());
        ColumnVector result = ColumnVector.of(accumulator.result().type(), 0);
        total.writeResult(result);
        return new Literal(result.read(0, new Value()), result.type);
    }

    private void merge(ImperativeAggregate.State total, List<Literal> values) {
        ColumnVector[] columns = ColumnarBatch.of(Expression.typesOf(accumulator.partial()), 0).columns;
        update(values).writePartial(columns);
        Value[] partial = new Value[columns.length];
        Arrays.setAll(partial, i -> columns[i].read(0, new Value()));
        total.merge(partial);
    }
}
