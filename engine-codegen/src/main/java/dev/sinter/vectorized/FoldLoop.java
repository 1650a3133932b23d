package dev.sinter.vectorized;

import dev.sinter.aggregate.Sums;
import dev.sinter.vector.Ordering;
import dev.sinter.vector.Primitive;
import java.util.ArrayList;
import java.util.List;

/** A loop that takes a range of rows into one or more slots of their groups. */
public abstract class FoldLoop extends Loop {
    final SlotFold slot;
    long[] groups = {};
    int[] bases = {};
    int from;
    int to;

    private FoldLoop(SlotFold slot) {
        this.slot = slot;
    }

    /**
     * The loops for some slots. Where rows of one group follow closely, each addition waits for the one before, so sums are
     * taken in several at a time.
     *
     * @param grouped false if all rows have the same group
     */
    public static FoldLoop[] of(List<SlotFold> slots, boolean grouped) {
        List<FoldLoop> loops = new ArrayList<>();
        List<SlotFold> sums = new ArrayList<>();
        for (SlotFold slot : slots) {
            if (slot.primitive == Primitive.ADD && grouped) {
                sums.add(slot);
            } else if (slot.primitive == Primitive.ADD) {
                loops.add(new Total(slot));
            } else if (slot.primitive == Primitive.ADD_HIGH) {
                loops.add(new WideSum(slot));
            } else if (slot.primitive == Primitive.ADD_TOP) {
                loops.add(new WiderSum(slot));
            } else if (slot.primitive == Primitive.ADD_DOUBLES) {
                loops.add(grouped ? new DoubleSum(slot) : new DoubleTotal(slot));
            } else {
                boolean integers = slot.primitive == Primitive.MIN || slot.primitive == Primitive.MAX;
                loops.add(integers ? new Extreme(slot) : new DoubleExtreme(slot));
            }
        }
        int next = 0;
        for (; next + 4 <= sums.size(); next += 4) {
            loops.add(new FourSums(sums.subList(next, next + 4)));
        }
        if (next + 2 <= sums.size()) {
            loops.add(new TwoSums(sums.get(next), sums.get(next + 1)));
            next += 2;
        }
        if (next < sums.size()) {
            loops.add(new OneSum(sums.get(next)));
        }
        return loops.toArray(new FoldLoop[0]);
    }

    /** Takes the rows from {@code first} up to {@code end} in. A row's group starts at {@code starts[row]} in {@code longs}. */
    public final void update(long[] longs, int[] starts, int first, int end) {
        groups = longs;
        bases = starts;
        from = first;
        to = end;
        runApart();
    }

    private static final class Total extends FoldLoop {
        Total(SlotFold slot) {
            super(slot);
        }

        @Override
        public void run() {
            long[] values = slot.values();
            long sum = 0;
            for (int row = from; row < to; row++) {
                sum += values[row];
            }
            groups[slot.index] += sum;
        }
    }

    private static final class OneSum extends FoldLoop {
        OneSum(SlotFold slot) {
            super(slot);
        }

        @Override
        public void run() {
            long[] values = slot.values();
            for (int row = from; row < to; row++) {
                groups[bases[row] + slot.index] += values[row];
            }
        }
    }

    private static final class TwoSums extends FoldLoop {
        private final SlotFold second;

        TwoSums(SlotFold first, SlotFold second) {
            super(first);
            this.second = second;
        }

        @Override
        public void run() {
            long[] a = slot.values();
            long[] b = second.values();
            for (int row = from; row < to; row++) {
                int base = bases[row];
                groups[base + slot.index] += a[row];
                groups[base + second.index] += b[row];
            }
        }
    }

    private static final class FourSums extends FoldLoop {
        private final SlotFold second;
        private final SlotFold third;
        private final SlotFold fourth;

        FourSums(List<SlotFold> slots) {
            super(slots.get(0));
            second = slots.get(1);
            third = slots.get(2);
            fourth = slots.get(3);
        }

        @Override
        public void run() {
            long[] a = slot.values();
            long[] b = second.values();
            long[] c = third.values();
            long[] d = fourth.values();
            for (int row = from; row < to; row++) {
                int base = bases[row];
                groups[base + slot.index] += a[row];
                groups[base + second.index] += b[row];
                groups[base + third.index] += c[row];
                groups[base + fourth.index] += d[row];
            }
        }
    }

    private static final class WideSum extends FoldLoop {
        WideSum(SlotFold slot) {
            super(slot);
        }

        @Override
        public void run() {
            long[] lows = slot.values();
            long[] highs = slot.valuesAbove(0);
            for (int row = from; row < to; row++) {
                int at = bases[row] + slot.index;
                groups[at + 1] = Sums.addHigh(groups[at + 1], groups[at], highs[row], lows[row]);
                groups[at] += lows[row];
            }
        }
    }

    private static final class WiderSum extends FoldLoop {
        WiderSum(SlotFold slot) {
            super(slot);
        }

        @Override
        public void run() {
            long[] lows = slot.values();
            long[] highs = slot.valuesAbove(0);
            long[] tops = slot.valuesAbove(1);
            for (int row = from; row < to; row++) {
                int at = bases[row] + slot.index;
                groups[at + 2] =
                        Sums.addTop(groups[at + 2], groups[at + 1], groups[at], tops[row], highs[row], lows[row]);
                groups[at + 1] = Sums.addHigh(groups[at + 1], groups[at], highs[row], lows[row]);
                groups[at] += lows[row];
            }
        }
    }

    private static final class DoubleSum extends FoldLoop {
        DoubleSum(SlotFold slot) {
            super(slot);
        }

        @Override
        public void run() {
            long[] values = slot.values();
            for (int row = from; row < to; row++) {
                int at = bases[row] + slot.index;
                groups[at] = Double.doubleToRawLongBits(
                        Double.longBitsToDouble(groups[at]) + Double.longBitsToDouble(values[row]));
            }
        }
    }

    private static final class DoubleTotal extends FoldLoop {
        DoubleTotal(SlotFold slot) {
            super(slot);
        }

        @Override
        public void run() {
            long[] values = slot.values();
            double sum = Double.longBitsToDouble(groups[slot.index]);
            for (int row = from; row < to; row++) {
                sum += Double.longBitsToDouble(values[row]);
            }
            groups[slot.index] = Double.doubleToRawLongBits(sum);
        }
    }

    private static final class Extreme extends FoldLoop {
        /** With all bits flipped, the least is the greatest. */
        private final long flip;

        Extreme(SlotFold slot) {
            super(slot);
            flip = slot.primitive == Primitive.MIN ? 0 : -1;
        }

        @Override
        public void run() {
            long[] values = slot.values();
            for (int row = from; row < to; row++) {
                int at = bases[row] + slot.index;
                groups[at] = Math.min(groups[at] ^ flip, values[row] ^ flip) ^ flip;
            }
        }
    }

    private static final class DoubleExtreme extends FoldLoop {
        private final int sign;

        DoubleExtreme(SlotFold slot) {
            super(slot);
            sign = slot.primitive == Primitive.MIN_OF_DOUBLES ? 1 : -1;
        }

        @Override
        public void run() {
            long[] values = slot.values();
            for (int row = from; row < to; row++) {
                int at = bases[row] + slot.index;
                if (sign * Ordering.compare(Double.longBitsToDouble(values[row]), Double.longBitsToDouble(groups[at]))
                        < 0) {
                    groups[at] = values[row];
                }
            }
        }
    }
}
