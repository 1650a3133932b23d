package dev.sinter.planner;

import dev.sinter.context.Settings;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.SortOrder;
import dev.sinter.physical.Partitioning;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.exchange.ExchangeExec;
import dev.sinter.physical.join.CartesianProductExec;
import dev.sinter.physical.join.ShuffledHashJoinExec;
import dev.sinter.physical.join.SortMergeJoinExec;
import dev.sinter.physical.sort.SortExec;
import dev.sinter.plan.Hint;
import dev.sinter.runtime.join.JoinSpec;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Plans a join whose build side is not broadcast, with only those exchanges and sorts that its inputs still need. */
final class PartitionedJoins {
    static final int MAX_PARTITIONS = 1024;
    private static final int MIN_PARTITIONS = 8;
    /** The table of a partition with so many rows stays in the cache. */
    private static final int PARTITION_ROWS = 1 << 15;

    private static final int PRODUCT_PARTITION_ROWS = 1 << 12;
    private static final int MAX_PRODUCT_PARTITIONS = 64;

    // The costs of a row, against that of merging it.
    private static final double INSERT_COST = 3;
    private static final double PROBE_COST = 2;
    private static final double SORT_COST = 5;

    private final JoinSpec spec;
    private final Attribute packedKey;
    private final double streamedRows;
    private final double buildRows;
    private final Settings settings;
    private final List<Attribute> streamedKeys = new ArrayList<>();
    private final List<Attribute> buildKeys = new ArrayList<>();

    PartitionedJoins(JoinSpec spec, Attribute packedKey, double streamedRows, double buildRows, Settings settings) {
        this.spec = spec;
        this.packedKey = packedKey;
        this.streamedRows = streamedRows;
        this.buildRows = buildRows;
        this.settings = settings;
        for (JoinSpec.Key key : spec.keys()) {
            streamedKeys.add(key.streamed());
            buildKeys.add(key.build());
        }
    }

    /** Enough partitions for all workers to be busy, and for each to be small. */
    static int partitionsFor(double rows, Settings settings) {
        int wanted = Math.max(MIN_PARTITIONS, 4 * settings.threads());
        return (int) Math.min(MAX_PARTITIONS, Math.max(wanted, rows / PARTITION_ROWS));
    }

    PhysicalPlan product(PhysicalPlan streamed, PhysicalPlan build) {
        return new CartesianProductExec(spec, packedKey, dealt(streamed, streamedRows), dealt(build, buildRows));
    }

    private static ExchangeExec dealt(PhysicalPlan side, double rows) {
        int partitions = (int) Math.min(MAX_PRODUCT_PARTITIONS, rows / PRODUCT_PARTITION_ROWS + 1);
        return new ExchangeExec(new Partitioning.RoundRobin(partitions), side);
    }

    /** The hinted join, or else the cheaper of a hash join and a merge join. */
    PhysicalPlan keyed(PhysicalPlan streamedInput, PhysicalPlan buildInput, @Nullable Hint hint) {
        PhysicalPlan streamed = streamedInput;
        PhysicalPlan build = buildInput;
        if (streamed.outputPartitioning() != Partitioning.Plain.SINGLE
                || build.outputPartitioning() != Partitioning.Plain.SINGLE) {
            Scheme scheme = schemeOf(streamed, streamedKeys);
            scheme = scheme != null ? scheme : schemeOf(build, buildKeys);
            scheme = scheme != null ? scheme : newScheme();
            streamed = scheme.applyTo(streamed, streamedKeys);
            build = scheme.applyTo(build, buildKeys);
        }
        if (hint == null ? !settings.preferMergeJoin() && !mergeIsCheaper(streamed, build) : hint != Hint.MERGE) {
            return new ShuffledHashJoinExec(spec, packedKey, streamed, build);
        }
        Projection columns = new Projection(streamed);
        streamed.output().forEach(columns::keepInputsOf);
        Attribute streamedPackedKey = columns.add(spec.packedKey(), "packedKey");
        return new SortMergeJoinExec(
                spec.withPackedKey(streamedPackedKey),
                packedKey,
                sorted(columns.build(), streamedPackedKey),
                sorted(build, packedKey));
    }

    private boolean mergeIsCheaper(PhysicalPlan streamed, PhysicalPlan build) {
        if (spec.ranges() != null) {
            return false;
        }
        double sortedRows = (isSorted(streamed, spec.packedKey()) ? 0 : streamedRows)
                + (isSorted(build, packedKey) ? 0 : buildRows);
        return streamedRows + buildRows + SORT_COST * sortedRows < PROBE_COST * streamedRows + INSERT_COST * buildRows;
    }

    private static PhysicalPlan sorted(PhysicalPlan side, Attribute column) {
        return isSorted(side, column)
                ? side
                : new SortExec(List.of(new SortOrder(column, true, true)), SortExec.Extent.MORSEL, side);
    }

    /** Whether a side is sorted by a value, or by a column that a join below has made equal to it. */
    private static boolean isSorted(PhysicalPlan side, Expression value) {
        List<SortOrder> order = side.outputOrdering();
        if (order.isEmpty() || !order.get(0).ascending() || !order.get(0).nullsFirst()) {
            return false;
        }
        Expression first = order.get(0).key();
        return first.equals(value)
                || side.outputPartitioning().knownEqualTo(first).contains(value);
    }

    private Scheme newScheme() {
        List<Integer> all = new ArrayList<>();
        for (int key = 0; key < buildKeys.size(); key++) {
            all.add(key);
        }
        return new Scheme(all, partitionsFor(Math.max(buildRows, streamedRows / 8), settings));
    }

    /** How a side is hashed already, if that is by some of the join's keys. */
    private static @Nullable Scheme schemeOf(PhysicalPlan side, List<Attribute> keys) {
        if (!(side.outputPartitioning().within(keys) instanceof Partitioning.Hashed hashed)) {
            return null;
        }
        List<Integer> numbers = new ArrayList<>();
        for (Attribute column : hashed.columns()) {
            numbers.add(keys.indexOf(column));
        }
        return new Scheme(numbers, hashed.partitions());
    }

    /** Which of the join's keys are hashed, in which order, into how many partitions. */
    private record Scheme(List<Integer> keyNumbers, int partitions) {
        PhysicalPlan applyTo(PhysicalPlan side, List<Attribute> keys) {
            List<Attribute> columns = new ArrayList<>();
            for (int number : keyNumbers) {
                columns.add(keys.get(number));
            }
            return isHashedBy(side.outputPartitioning(), columns)
                    ? side
                    : new ExchangeExec(Partitioning.Hashed.by(columns, partitions), side);
        }

        private boolean isHashedBy(Partitioning given, List<Attribute> columns) {
            if (!(given instanceof Partitioning.Hashed hashed)) {
                return false;
            }
            boolean same = hashed.partitions() == partitions && hashed.keys().size() == columns.size();
            for (int i = 0; same && i < columns.size(); i++) {
                same = hashed.keys().get(i).contains(columns.get(i));
            }
            return same;
        }
    }
}
