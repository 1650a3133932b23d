package dev.sinter.runtime.window;

import dev.sinter.aggregate.Accumulator;
import dev.sinter.aggregate.Extremes;
import dev.sinter.aggregate.Sums;
import dev.sinter.expression.Call;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.Value;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The fold of an accumulator that is one number, such as a count, over a column that has each row's own state. */
final class LongFold implements Fold {
    /** The ways to merge two states. */
    enum Step {
        ADD,
        ADD_DOUBLES,
        MIN,
        MIN_OF_DOUBLES,
        MAX,
        MAX_OF_DOUBLES;

        /** The step that is an accumulator's merge, if it is one of these. */
        static @Nullable Step of(Accumulator accumulator) {
            Accumulator.Slot slot = accumulator.slots().get(0);
            if (accumulator.slots().size() > 1
                    || slot.domain().nullable()
                    || !(slot.merge() instanceof Call merge)
                    || !merge.children().equals(List.of(slot.current(), slot.incoming()))) {
                return null;
            }
            Method method = merge.implementation().method();
            if (method.getDeclaringClass() != Sums.class && method.getDeclaringClass() != Extremes.class) {
                return null;
            }
            return switch (method.getName()) {
                case "add" -> ADD;
                case "addDouble" -> ADD_DOUBLES;
                case "minInt", "minLong" -> MIN;
                case "minDouble" -> MIN_OF_DOUBLES;
                case "maxInt", "maxLong" -> MAX;
                case "maxDouble" -> MAX_OF_DOUBLES;
                default -> null;
            };
        }
    }

    /** What a page of the stack holds. */
    static final List<DataType> STATE_TYPES = List.of(AtomicType.LONG);

    private static final int MAX_STATES = 1 << 28;

    private final Step step;
    private final BlockCursor tailRows;
    private final BlockCursor stackRows;
    private final ColumnVector tailStates;
    private final ColumnVector stackStates;
    private final StackPages pages;
    private final ColumnVector result;
    private final long initial;
    private long tail;

    /** The state of as many stacked rows as the index and {@link #below} say. A double is held as its bits. */
    private long[] stack;

    private int height;

    /** The number of states that are on disk, below those in the array. */
    private int below;

    LongFold(Accumulator accumulator, int rowState, PartitionBlock block, StackPages pages, ColumnVector result) {
        this.step = Objects.requireNonNull(Step.of(accumulator));
        this.tailRows = block.newCursor();
        this.stackRows = block.newCursor();
        this.tailStates = tailRows.batch.columns[rowState];
        this.stackStates = stackRows.batch.columns[rowState];
        this.pages = pages;
        this.result = result;
        Value first = accumulator.slots().get(0).initial().value();
        this.initial = result instanceof DoubleVector ? bits(first.real) : first.low;
        this.stack = new long[1];
    }

    @Override
    public void clearTail() {
        tail = initial;
    }

    @Override
    public void add(int row) {
        tail = merge(tail, stateOf(tailStates, tailRows.at(row)));
    }

    @Override
    public void clearStack(int rows) {
        if (stack.length <= rows) {
            int wanted = (int) Math.min(MAX_STATES, Math.max(2L * stack.length, rows + 1L));
            int length = pages.mayHold(8L * wanted) ? wanted : (int) (pages.pageBytes() / 8);
            if (length > stack.length) {
                stack = new long[length];
            }
        }
        pages.clear();
        stack[0] = initial;
        height = 0;
        below = 0;
    }

    @Override
    public void push(int row) {
        long state = merge(stateOf(stackStates, stackRows.at(row)), stack[height]);
        if (++height == stack.length) {
            pages.push(asBatch(), height);
            below += height;
            height = 0;
        }
        stack[height] = state;
    }

    private long stackedState(int stacked) {
        while (stacked < below) {
            ColumnarBatch page = asBatch();
            pages.pop(page);
            stack = ((LongVector) page.columns[0]).values;
            below -= page.size;
        }
        return stack[stacked - below];
    }

    private ColumnarBatch asBatch() {
        ColumnarBatch batch = ColumnarBatch.of(STATE_TYPES, 0);
        ((LongVector) batch.columns[0]).values = stack;
        batch.setSize(stack.length);
        return batch;
    }

    @Override
    public void write(int stacked, int position) {
        long state = stacked == 0 ? tail : merge(stackedState(stacked), tail);
        if (result instanceof LongVector longs) {
            longs.values[position] = state;
        } else if (result instanceof IntVector ints) {
            ints.values[position] = (int) state;
        } else {
            ((DoubleVector) result).values[position] = real(state);
        }
    }

    private static long stateOf(ColumnVector rowStates, int row) {
        if (rowStates instanceof LongVector longs) {
            return longs.values[row];
        }
        return rowStates instanceof IntVector ints ? ints.values[row] : bits(((DoubleVector) rowStates).values[row]);
    }

    private long merge(long earlier, long later) {
        return switch (step) {
            case ADD -> Sums.add(earlier, later);
            case ADD_DOUBLES -> bits(Sums.addDouble(real(earlier), real(later)));
            case MIN -> Extremes.minLong(earlier, later);
            case MIN_OF_DOUBLES -> bits(Extremes.minDouble(real(earlier), real(later)));
            case MAX -> Extremes.maxLong(earlier, later);
            case MAX_OF_DOUBLES -> bits(Extremes.maxDouble(real(earlier), real(later)));
        };
    }

    private static long bits(double value) {
        return Double.doubleToRawLongBits(value);
    }

    private static double real(long bits) {
        return Double.longBitsToDouble(bits);
    }
}
