package dev.sinter.vectorized;

import dev.sinter.aggregate.Accumulator;
import dev.sinter.aggregate.Sums;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Invocation;
import dev.sinter.expression.Literal;
import dev.sinter.vector.Ordering;
import dev.sinter.vector.Primitive;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One slot of an aggregate that takes in a value from each row by a {@link Primitive}: a sum, a count or an extreme. */
public final class SlotFold {
    /** What each row brings. Those that are left out bring the slot's initial value, which changes nothing. */
    private static final class Input {
        private final WordColumn words;
        private final long neutral;
        private long[] padded = {};
        long[] values = {};

        Input(WordColumn words, long neutral) {
            this.words = words;
            this.neutral = neutral;
        }

        void prepare(int[] rows, int count, int size) {
            words.owner.context.looped(2L * size);
            words.evaluate(rows, count);
            values = words.values;
            if (count < size) {
                padded = words.owner.context.room(padded, size);
                Arrays.fill(padded, 0, size, neutral);
                WordLoops.copy(values, rows, count, padded);
                values = padded;
            }
        }
    }

    private final Primitive primitive;
    private final Input input;
    private final @Nullable Input highInput;
    private final int index;

    /**
     * Binds an accumulator's steps, one for each slot.
     *
     * @param firstIndex the place of its first slot among the longs of a group, which the others follow
     */
    public static List<SlotFold> bind(
            Accumulator accumulator, List<Expression> steps, int firstIndex, BatchInterpreter interpreter) {
        if (isTwoWordSum(accumulator, steps)) {
            Expression high = steps.get(1);
            WordColumn low = interpreter.words(steps.get(0).child(1));
            WordColumn above =
                    primitiveOf(high) == Primitive.CARRY ? Computed.sign(low) : interpreter.words(high.child(2));
            return List.of(new SlotFold(Primitive.ADD_HIGH, new Input(low, 0), new Input(above, 0), firstIndex));
        }
        List<SlotFold> folds = new ArrayList<>();
        for (int i = 0; i < steps.size(); i++) {
            Accumulator.Slot slot = accumulator.slots().get(i);
            boolean counts = primitiveOf(steps.get(i)) == Primitive.INCREMENT;
            WordColumn words =
                    interpreter.words(counts ? Literal.of(1L) : steps.get(i).child(1));
            Input input = new Input(
                    words,
                    WordColumn.of(slot.initial().value(), slot.current().type().layout()));
            folds.add(new SlotFold(counts ? Primitive.ADD : primitiveOf(steps.get(i)), input, null, firstIndex + i));
        }
        return folds;
    }

    private SlotFold(Primitive primitive, Input input, @Nullable Input highInput, int index) {
        this.primitive = primitive;
        this.input = input;
        this.highInput = highInput;
        this.index = index;
    }

    /** Whether an accumulator's steps can be bound. */
    public static boolean areFolds(Accumulator accumulator, List<Expression> steps) {
        boolean all = true;
        for (int i = 0; i < steps.size(); i++) {
            all &= isFold(accumulator, i, steps.get(i));
        }
        return all || isTwoWordSum(accumulator, steps);
    }

    /** Whether a step folds a value into its slot that depends on none of the accumulator's. */
    private static boolean isFold(Accumulator accumulator, int position, Expression step) {
        Accumulator.Slot slot = accumulator.slots().get(position);
        Primitive primitive = primitiveOf(step);
        boolean folds = switch (primitive) {
            case INCREMENT, ADD, ADD_DOUBLES, MIN, MAX, MIN_OF_DOUBLES, MAX_OF_DOUBLES -> true;
            default -> false;
        };
        if (!folds
                || slot.domain().nullable()
                || step.nodeCanFail()
                || !step.child(0).equals(slot.current())) {
            return false;
        }
        Set<Attribute> read =
                primitive == Primitive.INCREMENT ? Set.of() : step.child(1).references();
        for (Accumulator.Slot other : accumulator.slots()) {
            if (read.contains(other.current())) {
                return false;
            }
        }
        return true;
    }

    private static boolean isTwoWordSum(Accumulator accumulator, List<Expression> steps) {
        if (steps.size() != 2 || primitiveOf(steps.get(0)) != Primitive.ADD || !isFold(accumulator, 0, steps.get(0))) {
            return false;
        }
        Expression high = steps.get(1);
        return (primitiveOf(high) == Primitive.CARRY
                        || (primitiveOf(high) == Primitive.ADD_HIGH
                                && high.children().size() == 4))
                && !accumulator.slots().get(1).domain().nullable()
                && high.child(0).equals(accumulator.slots().get(1).current())
                && high.child(1).equals(accumulator.slots().get(0).current())
                && high.child(high.children().size() - 1).equals(steps.get(0).child(1));
    }

    private static Primitive primitiveOf(Expression step) {
        return step instanceof Invocation call ? call.implementation().primitive() : Primitive.NONE;
    }

    /** Whether a primitive has a loop only as the step of a slot. */
    static boolean isOnlyFolded(Primitive primitive) {
        return switch (primitive) {
            case CARRY, ADD_HIGH, MIN, MAX, MIN_OF_DOUBLES, MAX_OF_DOUBLES -> true;
            default -> false;
        };
    }

    /** Computes what some rows of the current batch, which has {@code size} rows, bring. */
    public void prepare(int[] rows, int count, int size) {
        input.prepare(rows, count, size);
        if (highInput != null) {
            highInput.prepare(rows, count, size);
        }
    }

    /** Takes a range of rows in. A row's group starts at {@code bases[row]} in {@code groups}. */
    public void update(long[] groups, int[] bases, int from, int to) {
        long[] values = input.values;
        if (primitive == Primitive.ADD) {
            add(groups, index, bases, values, from, to);
        } else if (highInput != null) {
            addTwoWords(groups, index, bases, highInput.values, values, from, to);
        } else if (primitive == Primitive.ADD_DOUBLES) {
            addDoubles(groups, index, bases, values, from, to);
        } else if (primitive == Primitive.MIN || primitive == Primitive.MAX) {
            least(groups, index, bases, values, primitive == Primitive.MIN ? 0 : -1, from, to);
        } else {
            leastDouble(groups, index, bases, values, primitive == Primitive.MIN_OF_DOUBLES ? 1 : -1, from, to);
        }
    }

    /** As {@link #update}, where all bases are 0. */
    public void updateOnly(long[] group, int[] zeros, int size) {
        if (primitive == Primitive.ADD) {
            group[index] += sum(input.values, size);
        } else {
            update(group, zeros, 0, size);
        }
    }

    private static long sum(long[] values, int size) {
        long sum = 0;
        for (int i = 0; i < size; i++) {
            sum += values[i];
        }
        return sum;
    }

    private static void add(long[] groups, int index, int[] bases, long[] values, int from, int to) {
        for (int row = from; row < to; row++) {
            groups[bases[row] + index] += values[row];
        }
    }

    private static void addTwoWords(
            long[] groups, int index, int[] bases, long[] highs, long[] lows, int from, int to) {
        for (int row = from; row < to; row++) {
            int at = bases[row] + index;
            groups[at + 1] = Sums.addHigh(groups[at + 1], groups[at], highs[row], lows[row]);
            groups[at] += lows[row];
        }
    }

    private static void addDoubles(long[] groups, int index, int[] bases, long[] values, int from, int to) {
        for (int row = from; row < to; row++) {
            int at = bases[row] + index;
            groups[at] = Double.doubleToRawLongBits(
                    Double.longBitsToDouble(groups[at]) + Double.longBitsToDouble(values[row]));
        }
    }

    /** With all bits flipped, the least is the greatest. */
    private static void least(long[] groups, int index, int[] bases, long[] values, long flip, int from, int to) {
        for (int row = from; row < to; row++) {
            int at = bases[row] + index;
            groups[at] = Math.min(groups[at] ^ flip, values[row] ^ flip) ^ flip;
        }
    }

    private static void leastDouble(long[] groups, int index, int[] bases, long[] values, int sign, int from, int to) {
        for (int row = from; row < to; row++) {
            int at = bases[row] + index;
            if (sign * Ordering.compare(Double.longBitsToDouble(values[row]), Double.longBitsToDouble(groups[at]))
                    < 0) {
                groups[at] = values[row];
            }
        }
    }
}
