package dev.sinter.physical.scan;

import dev.sinter.codegen.CodegenContext;
import dev.sinter.codegen.Downstream;
import dev.sinter.codegen.Producer;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.expression.SortOrder;
import dev.sinter.physical.Partitioning;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.PrepareContext;
import dev.sinter.physical.SelectiveScan;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Scan;
import dev.sinter.runtime.RuntimeFilter;
import dev.sinter.table.BatchSource;
import dev.sinter.table.ColumnStatistics;
import dev.sinter.table.Pushdown;
import dev.sinter.table.ScanColumn;
import dev.sinter.table.ScanDescription;
import dev.sinter.table.ScanFilter;
import dev.sinter.table.ScanRequest;
import dev.sinter.table.TableSource;
import dev.sinter.vector.DebugFlags;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Some columns of a table's rows. Its source applies the pushed filters and those that come at run time, whether the
 * stage above is fused or not.
 */
public final class TableScanExec extends ScanExec implements SelectiveScan {
    private record Expected(Attribute column, int filterId, boolean strict) {}

    private final Scan scan;
    private final TableSource source;
    private final Map<Attribute, ScanColumn> columns;
    private final PushedFilters pushed;
    private final List<Expected> expected;
    private final @Nullable Attribute clusterColumn;

    /**
     * Plans a scan.
     *
     * @param columns the source's column behind each attribute of the output and of the conditions
     * @param facts what is proven about the rows that come out
     */
    public TableScanExec(
            Scan scan, Map<Attribute, ScanColumn> columns, PushedFilters pushed, List<Attribute> output, Facts facts) {
        super(output, facts);
        this.scan = scan;
        this.source = scan.source();
        this.columns = columns;
        this.pushed = pushed;
        this.expected = List.of();
        this.clusterColumn = null;
    }

    private TableScanExec(TableScanExec before, List<Expected> expected, @Nullable Attribute clusterColumn) {
        super(before.output(), before.facts());
        this.scan = before.scan;
        this.source = before.source;
        this.columns = before.columns;
        this.pushed = before.pushed;
        this.expected = expected;
        this.clusterColumn = clusterColumn;
    }

    @Override
    public boolean needsLoop() {
        return source.hasCheapBatches();
    }

    @Override
    public Producer produceWhere(Expression condition, CodegenContext context, Downstream downstream) {
        return produce(context, downstream, condition);
    }

    @Override
    public double rowCount() {
        return source.rowCount();
    }

    @Override
    protected BatchSource open(PrepareContext driver) {
        List<ScanColumn> wanted = new ArrayList<>();
        for (Attribute attribute : output()) {
            wanted.add(storedAs(attribute));
        }
        List<ScanFilter> kernels = new ArrayList<>();
        for (PushedFilters.Kernel each : pushed.kernels()) {
            kernels.add(each.filter());
        }
        for (Expected each : expected) {
            ScanFilter filter =
                    driver.filter(each.filterId(), storedAs(each.column()).ordinal());
            if (filter != null && !each.strict()) {
                kernels.add(filter);
            } else if (filter != null && source.pushdown(new ScanFilter.Mandatory(filter)) == Pushdown.EXACT) {
                kernels.add(new ScanFilter.Mandatory(filter));
            }
        }
        int cluster = clusterColumn == null || isUnique(storedAs(clusterColumn))
                ? -1
                : storedAs(clusterColumn).ordinal();
        return source.scan(
                new ScanRequest(wanted, kernels, pushed.filters(), cluster),
                source.hasCheapBatches() ? driver.query() : driver.query(this));
    }

    private ScanColumn storedAs(Attribute column) {
        return Objects.requireNonNull(columns.get(column));
    }

    @Override
    public Partitioning outputPartitioning() {
        return clusterColumn == null ? Partitioning.Plain.ANY : new Partitioning.Clustered(List.of(clusterColumn));
    }

    @Override
    public List<SortOrder> outputOrdering() {
        boolean ascending = clusterColumn != null
                && !storedAs(clusterColumn).isRowId()
                && source.canClusterBy(storedAs(clusterColumn).ordinal());
        return ascending ? List.of(new SortOrder(Objects.requireNonNull(clusterColumn), true)) : List.of();
    }

    @Override
    public PhysicalPlan clusteredBy(List<Attribute> keys) {
        for (Attribute key : keys) {
            ScanColumn column = output().contains(key) && clusterColumn == null ? storedAs(key) : null;
            if (column != null && DebugFlags.PROOFS && (isUnique(column) || source.canClusterBy(column.ordinal()))) {
                return succeededBy(new TableScanExec(this, expected, key));
            }
        }
        return this;
    }

    @Override
    public boolean isUniqueBy(List<Attribute> keys) {
        for (Attribute key : keys) {
            if (columns.containsKey(key) && isUnique(storedAs(key))) {
                return true;
            }
        }
        return false;
    }

    /** No two rows share a value of such a column, so no two morsels do, however they are cut. */
    private boolean isUnique(ScanColumn column) {
        if (column.isRowId()) {
            return true;
        }
        ColumnStatistics statistics = DebugFlags.PROOFS ? source.statistics(column.ordinal()) : null;
        return statistics != null && statistics.unique();
    }

    @Override
    public PhysicalPlan withRuntimeFilter(Attribute column, RuntimeFilter filter) {
        if (!source.takesRuntimeFilters(storedAs(column))) {
            return this;
        }
        List<Expected> more = LogicalPlan.concat(expected, List.of(new Expected(column, filter.id(), filter.strict())));
        return succeededBy(new TableScanExec(this, more, clusterColumn));
    }

    @Override
    public long rowsFilteredBy(RuntimeFilter filter) {
        for (Expected each : expected) {
            if (each.filterId() == filter.id()) {
                return source.rowCount();
            }
        }
        return 0;
    }

    @Override
    public String describe() {
        List<Integer> produced = new ArrayList<>();
        for (Attribute column : output()) {
            produced.add(storedAs(column).ordinal());
        }
        List<String> conditions = new ArrayList<>();
        for (PushedFilters.Kernel each : pushed.kernels()) {
            conditions.add(each.condition().toString());
        }
        StringJoiner later = new StringJoiner(", ", ", RuntimeFilters: [", "]").setEmptyValue("");
        for (Expected each : expected) {
            later.add(each.filterId() + " on " + each.column());
        }
        List<Integer> used = List.copyOf(new TreeSet<>(scan.ordinals()));
        String head = source.explain(new ScanDescription(
                scan.name(),
                output().toString(),
                produced,
                used,
                conditions,
                pushed.shown().get()));
        return (head + later + (clusterColumn == null ? "" : ", ClusteredBy: " + clusterColumn))
                .replaceAll("\\p{Cc}", " ");
    }
}
