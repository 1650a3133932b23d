package dev.sinter.aggregate.state;

import dev.sinter.aggregate.ImperativeAggregate;
import dev.sinter.aggregate.SlidingState;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.Value;
import java.util.Arrays;
import java.util.List;

/** {@code percentile_approx}: a value of the input whose rank is off by at most {@code error} times the count. */
public record ApproximatePercentile(String name, List<Double> fractions, double error) implements ImperativeAggregate {
    /** Values are sorted into the summary this many at a time. */
    private static final int PENDING_VALUES = 50_000;

    @Override
    public String nulls() {
        return "present";
    }

    @Override
    public State create(List<DataType> arguments) {
        return new State() {
            private final DoubleVector pending = new DoubleVector(AtomicType.DOUBLE, 2);
            private RankSummary summary = RankSummary.EMPTY;

            @Override
            public void update(Value[] row) {
                pending.append(row[0]);
                if (pending.size >= Math.max(PENDING_VALUES, summary.size())) {
                    summary = all();
                    pending.clear();
                }
            }

            private RankSummary all() {
                Arrays.sort(pending.values, 0, pending.size);
                return pending.size == 0 ? summary : summary.with(pending.values, pending.size, error);
            }

            @Override
            public void merge(Value[] partial) {
                summary = summary.with(RankSummary.read(partial), error);
            }

            @Override
            public void writePartial(ColumnVector[] columns) {
                all().write(columns);
            }

            @Override
            public void writeResult(ColumnVector column) {
                RankSummary all = all();
                if (all.size() == 0) {
                    column.appendNull();
                } else {
                    DoubleValues.appendEach(fractions, fraction -> all.at(fraction, error), column);
                }
            }

            @Override
            public long retainedBytes() {
                // Taking the pending values in builds two more summaries, for which large ones ask in advance.
                long samples = (long) summary.size() + pending.size;
                long ahead = 2 * RankSummary.SAMPLE_BYTES * Math.max(0, samples - 2 * PENDING_VALUES);
                return Lists.OVERHEAD + pending.retainedBytes() + summary.retainedBytes() + ahead;
            }
        };
    }

    @Override
    public SlidingState createSliding(List<DataType> arguments) {
        return new SlidingRanks() {
            @Override
            public void writeResult(ColumnVector column) {
                if (ranks.count() == 0) {
                    column.appendNull();
                } else {
                    DoubleValues.appendEach(fractions, this::at, column);
                }
            }

            private double at(double fraction) {
                return ranks.at(Math.max(0, (long) Math.ceil(fraction * ranks.count()) - 1));
            }
        };
    }

    @Override
    public List<DataType> partialTypes(List<DataType> arguments) {
        return Lists.typesOf(List.of(AtomicType.DOUBLE, AtomicType.LONG, AtomicType.LONG));
    }
}
