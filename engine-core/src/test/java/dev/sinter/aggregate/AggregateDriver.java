package dev.sinter.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.expression.Literal;
import dev.sinter.interpreter.Evaluator;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;

/** Runs aggregate calls over rows of one input, by evaluating their accumulators as an operator would. */
public final class AggregateDriver {
    private final List<Attribute> input;
    private final AggregateBuffer buffer;
    private final List<Expression> results = new ArrayList<>();
    private final List<Accumulator.Slot> slots = new ArrayList<>();
    private final Interpreter interpreter;

    public AggregateDriver(List<Attribute> input, AggregateBuffer buffer, List<AggregateCall> calls) {
        this.input = input;
        this.buffer = buffer;
        for (AggregateCall call : calls) {
            Expression result = buffer.declare(call);
            assertThat(result.type()).isEqualTo(call.type());
            results.add(result);
        }
        buffer.accumulators().forEach(accumulator -> slots.addAll(accumulator.slots()));
        List<Attribute> columns = new ArrayList<>();
        slots.forEach(slot -> columns.add(slot.current()));
        slots.forEach(slot -> columns.add(slot.incoming()));
        columns.addAll(input);
        interpreter = new Interpreter(columns);
    }

    /** A driver that knows nothing of its input. */
    public static AggregateDriver of(Attribute column, AggregateCall... calls) {
        return new AggregateDriver(
                List.of(column), new AggregateBuffer(Facts.NONE, Long.MAX_VALUE, false), List.of(calls));
    }

    public int slotCount() {
        return slots.size();
    }

    /** The results, with the values aggregated in parts of this size and the parts merged between two empty states. */
    public List<Literal> run(List<Literal> values, int partSize) {
        Value[] total = initial();
        merge(total, initial());
        for (int from = 0; from < values.size(); from += partSize) {
            merge(total, update(values.subList(from, Math.min(values.size(), from + partSize))));
        }
        merge(total, initial());
        return results.stream()
                .map(result -> new Literal(interpreter.bind(result).evaluate(total), result.type()))
                .toList();
    }

    private Value[] initial() {
        Value[] row = Value.row(2 * slots.size() + input.size());
        for (int i = 0; i < slots.size(); i++) {
            store(row, i, slots.get(i).initial());
        }
        return row;
    }

    private Value[] update(List<Literal> values) {
        Value[] row = initial();
        for (Accumulator accumulator : buffer.accumulators()) {
            Evaluator guard = interpreter.bindCondition(accumulator.guard());
            Evaluator[] updates = interpreter.bindAll(
                    accumulator.slots().stream().map(Accumulator.Slot::update).toList());
            for (Literal value : values) {
                row[row.length - 1] = value.value();
                if (guard.evaluate(row).isTrue()) {
                    step(row, slots.indexOf(accumulator.slots().get(0)), updates);
                }
            }
        }
        return row;
    }

    private void merge(Value[] total, Value[] part) {
        System.arraycopy(part, 0, total, slots.size(), slots.size());
        step(
                total,
                0,
                interpreter.bindAll(slots.stream().map(Accumulator.Slot::merge).toList()));
    }

    private void step(Value[] row, int firstSlot, Evaluator[] evaluators) {
        List<Literal> next = new ArrayList<>();
        for (int i = 0; i < evaluators.length; i++) {
            next.add(new Literal(
                    evaluators[i].evaluate(row),
                    slots.get(firstSlot + i).current().type()));
        }
        for (int i = 0; i < evaluators.length; i++) {
            store(row, firstSlot + i, next.get(i));
        }
    }

    /** Also holds each slot to the domain that it promised. */
    private void store(Value[] row, int slot, Literal value) {
        Domain domain = slots.get(slot).domain();
        if (value.isNull()) {
            assertThat(domain.nullable()).isTrue();
        } else if (value.type().layout().isInteger()) {
            assertThat(value.value().low).isBetween(domain.min(), domain.max());
        }
        row[slot] = value.value();
    }
}
