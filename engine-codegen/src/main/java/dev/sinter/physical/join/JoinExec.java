package dev.sinter.physical.join;

import dev.sinter.codegen.CodegenContext;
import dev.sinter.codegen.CodegenSupport;
import dev.sinter.codegen.Downstream;
import dev.sinter.codegen.Producer;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.SortOrder;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.PrepareContext;
import dev.sinter.physical.ProjectExec;
import dev.sinter.physical.StepSupport;
import dev.sinter.physical.scan.ScanExec;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.runtime.RuntimeFilter;
import dev.sinter.runtime.WorkerContext;
import dev.sinter.runtime.join.BuildSide;
import dev.sinter.runtime.join.JoinInputs;
import dev.sinter.runtime.join.JoinLookup;
import dev.sinter.runtime.join.JoinSpec;
import dev.sinter.runtime.join.PartitionTables;
import dev.sinter.table.ScanFilter;
import dev.sinter.types.Layout;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vectorized.StepContext;
import dev.sinter.volcano.RowIterator;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Joins a streamed side, its first child, to a table of rows of the other. With no keys all rows have the same packed key, and
 * this is a nested loop join. The kinds of join differ in which rows that table holds, and in how it finds them.
 */
public abstract class JoinExec extends PhysicalPlan implements CodegenSupport, StepSupport {
    /** A filter made from more than this share of the streamed side's table costs more than it is likely to save. */
    private static final double MAX_FILTER_SHARE = 0.5;

    /** The index of fewer rows stays in the cache, and so does one of keys that lie this close together. */
    private static final double CACHED_ROWS = 30_000;

    private static final double DENSE_SPAN_PER_ROW = 256;

    private final JoinSpec spec;
    private final List<Attribute> streamedKeys = new ArrayList<>();
    private final List<Attribute> buildKeys = new ArrayList<>();
    private final boolean uniqueBuildKeys;
    private final boolean uniqueStreamedKeys;

    JoinExec(JoinSpec spec, PhysicalPlan streamed, PhysicalPlan build) {
        super(
                List.of(streamed, build),
                outputOf(spec, streamed, build),
                spec.buildLeft()
                        ? spec.type().facts(build.facts(), streamed.facts(), spec.residual(), spec.exists())
                        : spec.type().facts(streamed.facts(), build.facts(), spec.residual(), spec.exists()));
        this.spec = spec;
        for (JoinSpec.Key key : spec.keys()) {
            streamedKeys.add(key.streamed());
            buildKeys.add(key.build());
        }
        this.uniqueBuildKeys = build.isUniqueBy(buildKeys);
        this.uniqueStreamedKeys = streamed.isUniqueBy(streamedKeys);
    }

    private static List<Attribute> outputOf(JoinSpec spec, PhysicalPlan streamed, PhysicalPlan build) {
        if (spec.type().outputsRight()) {
            return LogicalPlan.concat(streamed.output(), build.output());
        }
        List<Attribute> left = (spec.buildLeft() ? build : streamed).output();
        return spec.exists() == null ? left : LogicalPlan.concat(left, List.of(spec.exists()));
    }

    @Override
    public boolean multiplies() {
        return spec.type().outputsRight() && spec.type() != JoinType.LEFT_SINGLE && !uniqueBuildKeys;
    }

    @Override
    public boolean blocks() {
        return spec.onlyMarks();
    }

    /** The most pairs of rows that it looks at or gives, for sides of these sizes. */
    public double mostPairs(double streamedRows, double buildRows) {
        double matches = uniqueBuildKeys ? 1 : Math.max(1, buildRows);
        return Math.max(1, streamedRows) * matches + (spec.hasTail() ? buildRows : 0);
    }

    /** Whether it raises an error for a row with two matches. */
    public boolean wantsSingleMatch() {
        return spec.type() == JoinType.LEFT_SINGLE;
    }

    public boolean hasKeys() {
        return !spec.keys().isEmpty();
    }

    JoinSpec spec() {
        return spec;
    }

    List<Attribute> streamedKeys() {
        return streamedKeys;
    }

    /** Whether a look-up is likely to be slow enough to be made for whole batches. */
    boolean gainsByBatches() {
        if (!spec.coding().suitsBatches() || spec.ranges() != null) {
            return false;
        }
        Domain keys = build().facts().of(build().output().get(packedKeyPosition()));
        double span = spec.coding().span() > 0 ? spec.coding().span() : (double) keys.max() - (double) keys.min();
        double rows = build().estimatedRows();
        return spec.coding().count(Layout.BYTES) > 0 || (rows > CACHED_ROWS && span > DENSE_SPAN_PER_ROW * rows);
    }

    /** Whether the operator below computes a key, and a large table repays handing that over in batches. */
    public boolean wantsComputedKeysInBatches() {
        return streamed() instanceof ProjectExec project
                && !project.child(0).output().containsAll(streamedKeys)
                && build().estimatedRows() > CACHED_ROWS
                && gainsByBatches()
                && project.keepsManyRows();
    }

    /** One worker's look-up of keys that are at these positions of its batches, in a table that all workers share. */
    JoinLookup newLookup(int[] positions, WorkerContext worker) {
        List<Integer> read = new ArrayList<>();
        for (int i = 0; i < build().output().size(); i++) {
            if (i != packedKeyPosition() && !buildKeys.contains(build().output().get(i))) {
                read.add(i);
            }
        }
        return new JoinLookup(
                spec.coding(), positions, newBuildSide(worker).table(), positionsOf(buildKeys, build()), read);
    }

    /** The same for steps, if they gain by it. They copy the build side's columns in loops of their own. */
    @Nullable
    JoinLookup newStepLookup(WorkerContext worker) {
        if (readsBatches(worker) || spec.nullAware() || !gainsByBatches()) {
            return null;
        }
        return new JoinLookup(
                spec.coding(),
                positionsOf(streamedKeys, streamed()),
                newBuildSide(worker).table(),
                positionsOf(buildKeys, build()),
                List.of());
    }

    private static int[] positionsOf(List<Attribute> keys, PhysicalPlan side) {
        int[] positions = new int[keys.size()];
        for (int i = 0; i < positions.length; i++) {
            positions[i] = side.output().indexOf(keys.get(i));
        }
        return positions;
    }

    /** Whether it is proven that no two build rows have the same packed key. */
    boolean hasUniquePackedKeys() {
        return uniqueBuildKeys && spec.verify().equals(Literal.TRUE);
    }

    PhysicalPlan streamed() {
        return child(0);
    }

    PhysicalPlan build() {
        return child(1);
    }

    /** One worker's access to the build side, once this is prepared. */
    abstract BuildSide newBuildSide(WorkerContext worker);

    /** The place of the build side's column by which a table finds its rows. */
    abstract int packedKeyPosition();

    /**
     * Whether the streamed rows come as batches through the {@link BuildSide}, which can then put them on disk and read
     * them again, and not from operators that are fused with this one.
     */
    boolean readsBatches(CodegenContext context) {
        return true;
    }

    /** The same for a worker's Volcano iterator. */
    boolean readsBatches(WorkerContext worker) {
        return true;
    }

    final JoinInputs inputs() {
        return new JoinInputs(spec, streamed(), build(), packedKeyPosition());
    }

    /** One worker's tables for a join that has one for each morsel of its build side. */
    final BuildSide partitionTables(int streamedDivisor, int buildMorsels, boolean merges, WorkerContext worker) {
        return new PartitionTables(
                inputs(),
                streamedDivisor,
                buildMorsels,
                merges,
                !outputOrdering().isEmpty(),
                worker.query(this).serially(),
                worker.meter(this),
                worker);
    }

    /** Offers those run-time filters that are worth making. {@code filterOn} takes a build column's position. */
    final void publishFilters(
            PrepareContext driver, long buildRows, IntFunction<@Nullable IntFunction<ScanFilter>> filterOn) {
        for (JoinSpec.Key key : spec.keys()) {
            RuntimeFilter filter = key.filter();
            if (filter != null && buildRows <= MAX_FILTER_SHARE * largestTarget(filter)) {
                IntFunction<ScanFilter> made = filterOn.apply(build().output().indexOf(key.build()));
                if (made != null) {
                    driver.publishFilter(filter.id(), made);
                }
            }
        }
    }

    private long largestTarget(RuntimeFilter filter) {
        long rows = 0;
        for (ScanExec scan : streamed().collect(ScanExec.class)) {
            rows = Math.max(rows, scan.rowsFilteredBy(filter));
        }
        return rows;
    }

    @Override
    public Producer produce(CodegenContext context, Downstream downstream) {
        ProbeCode probe = new ProbeCode(context, this, downstream);
        return probe.around(
                readsBatches(context) ? probe.overBatches() : produceFrom(streamed(), context, probe.input()));
    }

    @Override
    public List<Expression> stepExpressions() {
        JoinSpec.Ranges ranges = spec.ranges();
        return ranges == null
                ? List.of(spec.packedKey(), spec.condition())
                : List.of(spec.packedKey(), spec.condition(), ranges.low(), ranges.high());
    }

    @Override
    public boolean canStep() {
        for (Attribute column : output()) {
            if (column.type().layout() == Layout.NESTED && spec.type().outputsRight()) {
                return false;
            }
        }
        for (Attribute column : spec.condition().references()) {
            if (column.type().layout() == Layout.NESTED) {
                return false;
            }
        }
        // One row at a time, a build row that has been marked is not tested again.
        return !(spec.onlyMarks() && spec.residual().canFail());
    }

    @Override
    public BatchIterator steps(WorkerContext worker, StepContext context, Set<Attribute> wanted) {
        return new ProbeStep(this, worker, context, wanted);
    }

    @Override
    public RowIterator rows(WorkerContext worker) {
        return new ProbeIterator(this, worker);
    }

    /**
     * A row that is dropped below can only remove output rows that the filter rejects, or turn them into rows that are
     * padded with NULL in that column. Rows of the other side whose key fails the filter match only such rows.
     */
    @Override
    public PhysicalPlan withRuntimeFilter(Attribute column, RuntimeFilter above) {
        RuntimeFilter filter =
                spec.type() == JoinType.LEFT_SINGLE ? above.belowFailing() : above.below(List.of(spec.residual()));
        boolean ofStreamed = streamed().output().contains(column);
        boolean padded = ofStreamed ? spec.keepsUnmatchedBuild() : spec.keepsUnmatchedStreamed();
        if (column.equals(spec.exists()) || (padded && !filter.mayDistort())) {
            return this;
        }
        PhysicalPlan own = child(ofStreamed ? 0 : 1).withRuntimeFilter(column, filter);
        PhysicalPlan other = child(ofStreamed ? 1 : 0);
        for (JoinSpec.Key key : spec.keys()) {
            boolean equal = column.equals(ofStreamed ? key.streamed() : key.build()) && !key.nullSafe();
            if (equal && filter.mayDistort() && !spec.nullAware()) {
                other = other.withRuntimeFilter(ofStreamed ? key.build() : key.streamed(), filter);
            }
        }
        return withChildren(ofStreamed ? List.of(own, other) : List.of(other, own));
    }

    @Override
    public List<SortOrder> outputOrdering() {
        return spec.hasTail() ? List.of() : streamed().outputOrdering();
    }

    @Override
    public boolean isUniqueBy(List<Attribute> keys) {
        if (!spec.type().outputsRight()) {
            return child(spec.buildLeft() ? 1 : 0).isUniqueBy(keys);
        }
        return spec.type() == JoinType.INNER
                && ((uniqueBuildKeys && streamed().isUniqueBy(keys))
                        || (uniqueStreamedKeys && build().isUniqueBy(keys)));
    }

    /** The join's line in a plan, under its name. */
    final String describeAs(String name) {
        StringJoiner keys = new StringJoiner(", ", name + " [", "],").setEmptyValue(name);
        for (JoinSpec.Key key : spec.keys()) {
            keys.add(key.streamed()
                    + (key.nullSafe() ? " <=> " : " = ")
                    + key.build()
                    + (key.filter() == null
                            ? ""
                            : " (RuntimeFilter " + key.filter().id() + ")"));
        }
        return keys + " " + (spec.nullAware() ? "NULL_AWARE_" : "") + spec.type()
                + (spec.exists() == null ? "" : " " + spec.exists())
                + (spec.buildLeft() ? ", BuildLeft" : ", BuildRight")
                + (spec.ranges() != null && hasKeys() ? ", with ranges" : "")
                + (spec.residual().equals(Literal.TRUE) ? "" : ", " + spec.residual());
    }
}
