package dev.sinter.vectorized;

import dev.sinter.aggregate.Accumulator;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Invocation;
import dev.sinter.expression.Literal;
import dev.sinter.vector.Primitive;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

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

    final Primitive primitive;
    private final Input input;

    /** The words above that, for a sum of several. */
    private final Input[] above;

    /** The slot's place among the longs of a group. */
    final int index;

    /**
     * Binds an accumulator's steps, one for each slot.
     *
     * @param firstIndex the place of its first slot among the longs of a group, which the others follow
     */
    public static List<SlotFold> bind(
            Accumulator accumulator, List<Expression> steps, int firstIndex, BatchInterpreter interpreter) {
        if (isSumOfWords(accumulator, steps)) {
            Expression high = steps.get(1);
            WordColumn low = interpreter.words(steps.get(0).child(1));
            WordColumn above =
                    primitiveOf(high) == Primitive.CARRY ? Computed.sign(low) : interpreter.words(high.child(2));
            Input[] upper = steps.size() == 2
                    ? new Input[] {new Input(above, 0)}
                    : new Input[] {
                        new Input(above, 0),
                        new Input(interpreter.words(steps.get(2).child(3)), 0)
                    };
            Primitive sum = steps.size() == 2 ? Primitive.ADD_HIGH : Primitive.ADD_TOP;
            return List.of(new SlotFold(sum, new Input(low, 0), upper, firstIndex));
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
            folds.add(new SlotFold(
                    counts ? Primitive.ADD : primitiveOf(steps.get(i)), input, new Input[0], firstIndex + i));
        }
        return folds;
    }

    private SlotFold(Primitive primitive, Input input, Input[] above, int index) {
        this.primitive = primitive;
        this.input = input;
        this.above = above;
        this.index = index;
    }

    /** Whether an accumulator's steps can be bound. */
    public static boolean areFolds(Accumulator accumulator, List<Expression> steps) {
        boolean all = true;
        for (int i = 0; i < steps.size(); i++) {
            all &= isFold(accumulator, i, steps.get(i));
        }
        return all || isSumOfWords(accumulator, steps);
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

    private static boolean isSumOfWords(Accumulator accumulator, List<Expression> steps) {
        if (!(steps.size() == 2 || (steps.size() == 3 && endsInTop(accumulator, steps)))
                || primitiveOf(steps.get(0)) != Primitive.ADD
                || !isFold(accumulator, 0, steps.get(0))) {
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

    /** Whether the third step carries on from the second into a third word. */
    private static boolean endsInTop(Accumulator accumulator, List<Expression> steps) {
        List<Expression> top = steps.get(2).children();
        return primitiveOf(steps.get(2)) == Primitive.ADD_TOP
                && primitiveOf(steps.get(1)) == Primitive.ADD_HIGH
                && !accumulator.slots().get(2).domain().nullable()
                && top.get(0).equals(accumulator.slots().get(2).current())
                && List.of(top.get(1), top.get(2), top.get(4), top.get(5))
                        .equals(steps.get(1).children());
    }

    static Primitive primitiveOf(Expression step) {
        return step instanceof Invocation call ? call.implementation().primitive() : Primitive.NONE;
    }

    /** Whether a primitive has a loop only as the step of a slot. */
    static boolean isOnlyFolded(Primitive primitive) {
        return switch (primitive) {
            case CARRY, ADD_HIGH, ADD_TOP, MIN, MAX, MIN_OF_DOUBLES, MAX_OF_DOUBLES -> true;
            default -> false;
        };
    }

    /** Computes what some rows of the current batch, which has {@code size} rows, bring. */
    public void prepare(int[] rows, int count, int size) {
        input.prepare(rows, count, size);
        for (Input word : above) {
            word.prepare(rows, count, size);
        }
    }

    /** What each row of the current batch brings. */
    long[] values() {
        return input.values;
    }

    /** The words above those, counted from 0, for a sum of several words. */
    long[] valuesAbove(int word) {
        return above[word].values;
    }
}
