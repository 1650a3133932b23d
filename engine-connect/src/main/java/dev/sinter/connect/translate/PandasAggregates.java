package dev.sinter.connect.translate;

import dev.sinter.Row;
import dev.sinter.UserAggregate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The aggregates of the pandas API on Spark that cannot be made of built-in ones. */
final class PandasAggregates {
    private PandasAggregates() {}

    /** How many of the last rows are true, and whether all are. */
    record Run(int length, boolean unbroken) {}

    /** The number of rows since the last one that was false. */
    record LastRun() implements UserAggregate<Boolean, Run, Integer> {
        @Override
        public Run zero() {
            return new Run(0, true);
        }

        @Override
        public Run add(Run state, Boolean goesOn) {
            return merge(state, new Run(goesOn ? 1 : 0, goesOn));
        }

        @Override
        public Run merge(Run left, Run right) {
            return right.unbroken ? new Run(left.length + right.length, left.unbroken) : right;
        }

        @Override
        public Integer finish(Run state) {
            return state.length;
        }
    }

    /** A weighted sum, the sum of its weights, and what these rows leave of the weights of earlier ones. */
    record Weighted(double sum, double weight, double decay) {}

    /** The exponentially weighted mean, of rows of a value, the smoothing factor and whether NULLs take no time. */
    record WeightedMean() implements UserAggregate<Row, Weighted, Double> {
        @Override
        public Weighted zero() {
            return new Weighted(0, 0, 1);
        }

        @Override
        public Weighted add(Weighted state, Row row) {
            double decay = 1 - row.getDouble(1);
            if (row.isNullAt(0)) {
                return row.getBoolean(2) ? state : merge(state, new Weighted(0, 0, decay));
            }
            return merge(state, new Weighted(row.getDouble(0), 1, decay));
        }

        @Override
        public Weighted merge(Weighted left, Weighted right) {
            return new Weighted(
                    left.sum * right.decay + right.sum,
                    left.weight * right.decay + right.weight,
                    left.decay * right.decay);
        }

        @Override
        public @Nullable Double finish(Weighted state) {
            return state.weight == 0 ? null : state.sum / state.weight;
        }
    }

    /** All the most frequent values, of rows of a value and whether NULLs are left out. */
    record Modes() implements UserAggregate<Row, Map<@Nullable Object, Long>, List<@Nullable Object>> {
        private static final int ENTRY_BYTES = 160;

        @Override
        public Map<@Nullable Object, Long> zero() {
            return new LinkedHashMap<>();
        }

        @Override
        public Map<@Nullable Object, Long> add(Map<@Nullable Object, Long> counts, Row row) {
            if (!row.isNullAt(0) || !row.getBoolean(1)) {
                counts.merge(row.get(0), 1L, Long::sum);
            }
            return counts;
        }

        @Override
        public Map<@Nullable Object, Long> merge(Map<@Nullable Object, Long> left, Map<@Nullable Object, Long> right) {
            right.forEach((value, count) -> left.merge(value, count, Long::sum));
            return left;
        }

        @Override
        public List<@Nullable Object> finish(Map<@Nullable Object, Long> counts) {
            long most = counts.isEmpty() ? 0 : Collections.max(counts.values());
            List<@Nullable Object> modes = new ArrayList<>();
            counts.forEach((value, count) -> {
                if (count == most) {
                    modes.add(value);
                }
            });
            return modes;
        }

        @Override
        public long bytesOf(Map<@Nullable Object, Long> counts) {
            return ENTRY_BYTES * (1L + counts.size());
        }
    }
}
