package dev.sinter.aggregate.state;

import dev.sinter.aggregate.ImperativeAggregate;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import dev.sinter.vector.ValueLimits;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** {@code histogram_numeric}, by Ben-Haim and Tom-Tov's method: when a bin is one too many, the two nearest become one. */
public record Histogram(String name, int bins) implements ImperativeAggregate {
    /** Ties are broken by lot, or evenly spaced values would all end up in the first bin. */
    private static final long SEED = 31183;

    @Override
    public State create(List<DataType> arguments) {
        return new Bins();
    }

    @Override
    public List<DataType> partialTypes(List<DataType> arguments) {
        return Lists.typesOf(List.of(AtomicType.DOUBLE, AtomicType.DOUBLE));
    }

    private final class Bins implements State {
        private DoubleVector centers = withRoom(2);
        private DoubleVector heights = withRoom(2);
        private final Random lots = new Random(SEED);

        @Override
        public void update(Value[] row) {
            add(row[0].real, 1);
            trim();
        }

        @Override
        public void merge(Value[] partial) {
            double[] moreCenters = ((DoubleVector) Lists.elements(partial[0])).values;
            double[] moreHeights = ((DoubleVector) Lists.elements(partial[1])).values;
            DoubleVector ownCenters = centers;
            DoubleVector ownHeights = heights;
            int count = Lists.length(partial[0]);
            centers = withRoom(ownCenters.size + count);
            heights = withRoom(ownCenters.size + count);
            // In ascending order each bin goes at the end, and moves no other.
            for (int own = 0, more = 0; own < ownCenters.size || more < count; ) {
                int at = Lists.start(partial[0]) + more;
                if (more == count
                        || (own < ownCenters.size && Double.compare(ownCenters.values[own], moreCenters[at]) <= 0)) {
                    add(ownCenters.values[own], ownHeights.values[own++]);
                } else {
                    add(moreCenters[at], moreHeights[Lists.start(partial[1]) + more++]);
                }
            }
            trim();
        }

        private void add(double center, double height) {
            int found = Arrays.binarySearch(centers.values, 0, centers.size, center + 0.0);
            if (found >= 0) {
                heights.values[found] += height;
            } else {
                insert(centers, -found - 1, center + 0.0);
                insert(heights, -found - 1, height);
            }
        }

        private void trim() {
            while (centers.size > bins) {
                int left = narrowestGap();
                double[] x = centers.values;
                double[] y = heights.values;
                double height = y[left] + y[left + 1];
                x[left] = x[left] * (y[left] / height) + x[left + 1] / height * y[left + 1];
                y[left] = height;
                remove(centers, left + 1);
                remove(heights, left + 1);
            }
        }

        private int narrowestGap() {
            double[] x = centers.values;
            int best = 0;
            int ties = 1;
            for (int i = 1; i < centers.size - 1; i++) {
                double gap = x[i + 1] - x[i];
                double narrowest = x[best + 1] - x[best];
                if (gap < narrowest) {
                    best = i;
                    ties = 1;
                } else if (gap == narrowest && lots.nextDouble() <= 1.0 / ++ties) {
                    best = i;
                }
            }
            return best;
        }

        @Override
        public void writePartial(ColumnVector[] columns) {
            Lists.write(centers, columns[0]);
            Lists.write(heights, columns[1]);
        }

        @Override
        public void writeResult(ColumnVector column) {
            if (centers.size == 0) {
                column.appendNull();
                return;
            }
            ArrayVector arrays = (ArrayVector) column;
            StructVector pairs = (StructVector) arrays.elements;
            int start = pairs.size;
            for (int i = 0; i < centers.size; i++) {
                DoubleValues.append(centers.values[i], pairs.fields[0]);
                pairs.fields[1].appendRange(heights, i, 1);
                pairs.appendStruct();
            }
            arrays.appendArray(start);
        }

        @Override
        public long retainedBytes() {
            return 2L * Lists.OVERHEAD + centers.retainedBytes() + heights.retainedBytes();
        }
    }

    private static DoubleVector withRoom(int bins) {
        DoubleVector vector = new DoubleVector(AtomicType.DOUBLE, 0);
        vector.growBy(ValueLimits.COLLECTED);
        vector.ensureCapacity(bins);
        return vector;
    }

    private static void insert(DoubleVector vector, int at, double value) {
        vector.ensureCapacity(vector.size + 1L);
        System.arraycopy(vector.values, at, vector.values, at + 1, vector.size++ - at);
        vector.values[at] = value;
    }

    private static void remove(DoubleVector vector, int at) {
        System.arraycopy(vector.values, at + 1, vector.values, at, --vector.size - at);
    }
}
