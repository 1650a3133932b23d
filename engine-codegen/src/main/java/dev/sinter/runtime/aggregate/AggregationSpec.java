package dev.sinter.runtime.aggregate;

import dev.sinter.aggregate.Accumulator;
import dev.sinter.aggregate.ObjectAccumulator;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.types.Layout;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one step of an aggregation computes. Its output is the keys, the carried columns, the slots, and the objects' columns.
 *
 * @param mode which step it is
 * @param keys the input columns to group by
 * @param carried input columns of which each group keeps the first value that it meets
 * @param accumulators the state of each group
 * @param objects the part of that state which imperative aggregates keep
 * @param functions the calls that the accumulators serve, for plans
 * @param rows an estimate of the input's rows
 * @param groups an estimate of the groups
 */
public record AggregationSpec(
        Mode mode,
        List<Attribute> keys,
        List<Attribute> carried,
        List<Accumulator> accumulators,
        List<ObjectAccumulator> objects,
        List<String> functions,
        double rows,
        double groups) {

    /** The steps. */
    public enum Mode {
        /** From each worker's rows to states, of which there may be several for one key. */
        PARTIAL,
        /** From partial states to one state for each key. */
        FINAL,
        /** From rows, which are clustered by the keys already, to one state for each key. */
        COMPLETE
    }

    /** The columns that are stored when a group is made. */
    public List<Attribute> stored() {
        return LogicalPlan.concat(keys, carried);
    }

    /** The same aggregation as another step. */
    AggregationSpec as(Mode step) {
        return new AggregationSpec(step, keys, carried, accumulators, objects, functions, rows, groups);
    }

    public List<Attribute> output() {
        List<Attribute> output = stored();
        for (Accumulator.Slot slot : slots()) {
            output.add(columnOf(slot));
        }
        for (ObjectAccumulator object : objects) {
            output.addAll(columnsOf(object));
        }
        return output;
    }

    /** The slots of all accumulators. */
    public List<Accumulator.Slot> slots() {
        List<Accumulator.Slot> slots = new ArrayList<>();
        for (Accumulator accumulator : accumulators) {
            slots.addAll(accumulator.slots());
        }
        return slots;
    }

    /** The output column that holds a slot. */
    public Attribute columnOf(Accumulator.Slot slot) {
        return mode == Mode.PARTIAL ? slot.incoming() : slot.current();
    }

    /** Which input rows change an accumulator. */
    public Expression guardOf(Accumulator accumulator) {
        return mode == Mode.FINAL ? Literal.TRUE : accumulator.guard();
    }

    /** A slot's value after an input row. */
    public Expression stepOf(Accumulator.Slot slot) {
        return mode == Mode.FINAL ? slot.merge() : slot.update();
    }

    /**
     * The condition on which a row replaces all of an accumulator's slots, which otherwise stay; or null if its steps have
     * no such form, or it holds no string or nested value, for which skipping the store would matter.
     */
    public @Nullable Expression replacementOf(List<Accumulator.Slot> slots) {
        Expression condition = null;
        boolean held = false;
        for (Accumulator.Slot slot : slots) {
            if (!(stepOf(slot) instanceof CaseWhen choice)
                    || choice.branches() != 1
                    || !choice.otherwise().equals(slot.current())
                    || (condition != null && !condition.equals(choice.condition(0)))) {
                return null;
            }
            condition = choice.condition(0);
            held |= slot.current().type().layout() == Layout.BYTES
                    || slot.current().type().layout() == Layout.NESTED;
        }
        return held ? condition : null;
    }

    /** A slot's value after a row that meets the condition of {@link #replacementOf}. */
    public Expression replacedBy(Accumulator.Slot slot) {
        return ((CaseWhen) stepOf(slot)).value(0);
    }

    /** The output columns that hold an object's partial state or its result. */
    List<Attribute> columnsOf(ObjectAccumulator object) {
        return mode == Mode.PARTIAL ? object.partial() : List.of(object.result());
    }

    public Expression guardOf(ObjectAccumulator object) {
        return mode == Mode.FINAL ? Literal.TRUE : object.guard();
    }

    /** What an input row gives an object. */
    public List<Expression> inputsOf(ObjectAccumulator object) {
        return mode == Mode.FINAL ? List.copyOf(object.partial()) : object.arguments();
    }
}
