package dev.sinter.aggregate;

import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.Literal;
import dev.sinter.tree.Origin;
import dev.sinter.types.DataType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects the accumulators of all the calls in one aggregation, and shares those that several calls ask for. */
public final class AggregateBuffer {
    private record Key(String kind, List<Expression> inputs, Expression guard) {}

    private final Facts input;
    private final long maxRows;
    private final boolean groupsHaveRows;
    private final Map<Key, Accumulator> accumulators = new LinkedHashMap<>();
    private final List<ObjectAccumulator> objects = new ArrayList<>();
    private boolean foldsManyRows;
    private Expression filter = Literal.TRUE;
    private @Nullable Origin origin;

    /**
     * Starts an empty buffer.
     *
     * @param input what is proven about the input rows
     * @param maxRows a proven bound on their number, or {@code Long.MAX_VALUE}
     * @param groupsHaveRows whether every group is sure to have a row, as when there are keys
     */
    public AggregateBuffer(Facts input, long maxRows, boolean groupsHaveRows) {
        this.input = input;
        this.maxRows = maxRows;
        this.groupsHaveRows = groupsHaveRows;
    }

    /** Says that each state takes in many rows and is seldom merged, so that a larger one pays if it updates faster. */
    public void expectManyRowsEach() {
        foldsManyRows = true;
    }

    boolean foldsManyRows() {
        return foldsManyRows;
    }

    /** Declares a call that is not DISTINCT, and returns its result as an expression over the slots. */
    public Expression declare(AggregateCall call) {
        filter = call.filter();
        origin = call.origin();
        return placed(call.function().declare(this, call.arguments(), call.type()));
    }

    public List<Accumulator> accumulators() {
        return List.copyOf(accumulators.values());
    }

    public List<ObjectAccumulator> objectAccumulators() {
        return List.copyOf(objects);
    }

    public Facts input() {
        return input;
    }

    public long maxRows() {
        return maxRows;
    }

    /** The rows that the current call takes: those that pass its FILTER, and in which none of these is NULL. */
    public Expression present(List<Expression> values) {
        List<Expression> conjuncts = new ArrayList<>(And.conjunctsOf(filter));
        for (Expression value : values) {
            if (input.nullable(value) || value.canFail()) {
                conjuncts.add(new IsNotNull(value));
            }
        }
        return And.of(conjuncts);
    }

    /** Whether every group has a row that passes this guard. */
    public boolean neverEmpty(Expression guard) {
        return groupsHaveRows && guard.equals(Literal.TRUE);
    }

    /**
     * The slots of the accumulator of this kind over these inputs and rows. {@code define} is called only if no call has
     * asked for it before.
     */
    public List<Attribute> accumulate(
            String kind, List<Expression> inputs, Expression guard, Supplier<List<Accumulator.Slot>> define) {
        Key key = new Key(kind, inputs, guard);
        Accumulator accumulator = accumulators.get(key);
        if (accumulator == null) {
            List<Accumulator.Slot> slots = new ArrayList<>();
            for (Accumulator.Slot slot : define.get()) {
                slots.add(new Accumulator.Slot(
                        slot.current(),
                        slot.incoming(),
                        slot.initial(),
                        placed(slot.update()),
                        placed(slot.merge()),
                        slot.domain()));
            }
            accumulator = new Accumulator(slots, guard, kind.equals(Count.KIND));
            accumulators.put(key, accumulator);
        }
        List<Attribute> current = new ArrayList<>();
        for (Accumulator.Slot slot : accumulator.slots()) {
            current.add(slot.current());
        }
        return current;
    }

    /** The column with an imperative aggregate's result over these arguments and rows. */
    public Attribute accumulate(
            ImperativeAggregate function, List<Expression> arguments, Expression guard, DataType result) {
        for (ObjectAccumulator known : objects) {
            if (known.function().equals(function)
                    && known.arguments().equals(arguments)
                    && known.guard().equals(guard)
                    && known.result().type().equals(result)) {
                return known.result();
            }
        }
        List<Attribute> partial = new ArrayList<>();
        for (DataType type : function.partialTypes(Expression.typesOf(arguments))) {
            partial.add(new Attribute("state", type));
        }
        Attribute column = new Attribute(function.name(), result);
        objects.add(new ObjectAccumulator(function, List.copyOf(arguments), guard, partial, column));
        return column;
    }

    /** Makes an overflow in the state point at the call. */
    private Expression placed(Expression expression) {
        return expression.transformUp(node -> node.nodeCanFail() ? node.at(origin) : node);
    }
}
