package dev.sinter.aggregate.state;

import dev.sinter.SinterException;
import dev.sinter.aggregate.ImperativeAggregate;
import dev.sinter.aggregate.SlidingState;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Expression;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.Value;
import dev.sinter.vector.ValueLimits;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongToDoubleFunction;

/** The exact percentiles. The arguments are a value that {@link DoubleValues} has converted and, optionally, its frequency. */
public record Percentile(String name, List<Double> fractions, boolean discrete, boolean descending)
        implements ImperativeAggregate {
    /** For more, sorting all values is quicker than selecting each. */
    private static final int FEW_FRACTIONS = 8;

    private static final Cancellation NEVER = new Cancellation();

    @Override
    public String nulls() {
        return "present";
    }

    @Override
    public State create(List<DataType> arguments) {
        return arguments.size() == 1 ? new Plain(arguments) : new Weighted();
    }

    @Override
    public SlidingState createSliding(List<DataType> arguments) {
        return new SlidingRanks() {
            @Override
            long weight(Value[] row) {
                return row.length == 1 ? 1 : frequency(row[1]);
            }

            @Override
            public void writeResult(ColumnVector column) {
                write(ranks.count(), ranks::at, column);
            }
        };
    }

    @Override
    public boolean keepsEveryRow() {
        return true;
    }

    @Override
    public List<DataType> partialTypes(List<DataType> arguments) {
        return arguments.size() == 1 ? Lists.typesOf(arguments) : Frequencies.partialTypes(AtomicType.DOUBLE);
    }

    @Override
    public boolean needsWholePartition() {
        return !name.equals("percentile");
    }

    @Override
    public void checkDistinct(List<Expression> arguments) {
        if (name.startsWith("percentile_")) {
            throw new SinterException("42K0K", name + " cannot take DISTINCT");
        }
    }

    private long frequency(Value value) {
        if (!value.isNull && value.low < 0) {
            throw new SinterException("22003", "A frequency of " + name + " is negative: " + value.low);
        }
        return value.isNull ? 0 : value.low;
    }

    /** {@code ascending} gives the value of each rank, counted from 0. */
    private void write(long count, LongToDoubleFunction ascending, ColumnVector column) {
        if (count == 0) {
            column.appendNull();
            return;
        }
        LongToDoubleFunction ranked = descending ? rank -> ascending.applyAsDouble(count - 1 - rank) : ascending;
        DoubleValues.appendEach(fractions, fraction -> at(fraction, count, ranked), column);
    }

    private double at(double fraction, long count, LongToDoubleFunction ranked) {
        if (discrete) {
            return ranked.applyAsDouble(Math.max(0, (long) Math.ceil(count * fraction) - 1));
        }
        double position = (count - 1) * fraction;
        long below = Math.min(count - 1, (long) Math.floor(position));
        long above = Math.min(count - 1, (long) Math.ceil(position));
        double lower = ranked.applyAsDouble(below);
        double upper = above == below ? lower : ranked.applyAsDouble(above);
        if (lower == upper) {
            return lower;
        }
        // The first form rounds as Spark's does. The second holds where the distance is no finite number.
        return Double.isFinite(upper - lower)
                ? lower + (position - below) * (upper - lower)
                : (above - position) * lower + (position - below) * upper;
    }

    private final class Plain extends Rows implements LongToDoubleFunction {
        private Cancellation cancellation = NEVER;
        /** The values from the one rank up to the other are in their places. */
        private int firstPlaced;

        private int endPlaced;

        Plain(List<DataType> arguments) {
            super(arguments);
            columns[0].growBy(ValueLimits.RANKED);
        }

        @Override
        public void writeResult(ColumnVector column) {
            writeResult(column, new Cancellation());
        }

        @Override
        public void writeResult(ColumnVector column, Cancellation polled) {
            DoubleVector all = (DoubleVector) columns[0];
            cancellation = polled;
            firstPlaced = 0;
            endPlaced = 0;
            if (fractions.size() > FEW_FRACTIONS || all.size <= Selection.SORTED_RANGE) {
                Selection.sort(all.values, 0, all.size, polled);
                endPlaced = all.size;
            }
            write(all.size, this, column);
        }

        /** The value of a rank, which is sought only on its side of the last. */
        @Override
        public double applyAsDouble(long rank) {
            DoubleVector all = (DoubleVector) columns[0];
            if (rank < firstPlaced || rank >= endPlaced) {
                boolean before = rank < firstPlaced;
                Selection.select(
                        all.values, before ? 0 : endPlaced, before ? firstPlaced : all.size, (int) rank, cancellation);
                firstPlaced = (int) rank;
                endPlaced = firstPlaced + 1;
            }
            return all.values[(int) rank];
        }
    }

    private final class Weighted extends Frequencies {
        Weighted() {
            super(AtomicType.DOUBLE);
        }

        @Override
        public void update(Value[] row) {
            long frequency = frequency(row[1]);
            if (frequency > 0) {
                count(set.add(row[0]), frequency);
            }
        }

        @Override
        public void writeResult(ColumnVector column) {
            writeResult(column, new Cancellation());
        }

        @Override
        public void writeResult(ColumnVector column, Cancellation cancellation) {
            double[] sorted = Arrays.copyOf(((DoubleVector) set.values).values, counts.size);
            Selection.sort(sorted, 0, sorted.length, cancellation);
            long[] ends = new long[sorted.length];
            Value value = new Value();
            long total = 0;
            for (int i = 0; i < sorted.length; i++) {
                if ((i & 0xFFF) == 0xFFF) {
                    cancellation.check();
                }
                total = sum(total, counts.values[set.add(value.setDouble(sorted[i]))]);
                ends[i] = total;
            }
            write(total, rank -> sorted[firstAbove(ends, rank)], column);
        }

        private int firstAbove(long[] ends, long rank) {
            int found = Arrays.binarySearch(ends, rank + 1);
            return found < 0 ? -found - 1 : found;
        }
    }
}
