package dev.sinter.physical.scan;

import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.expression.SortOrder;
import dev.sinter.physical.Partitioning;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.PrepareContext;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.runtime.RuntimeFilter;
import dev.sinter.source.BatchSource;
import dev.sinter.storage.ScanColumn;
import dev.sinter.storage.ScanFilter;
import dev.sinter.storage.TableSnapshot;
import dev.sinter.vector.DebugFlags;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Some columns of the rows of a table in memory that pass some simple conditions. Those and the run-time filters skip
 * chunks, and run as kernels on the stored values, whether the stage above is fused or not.
 */
public final class InMemoryScanExec extends ScanExec {
    /** A condition, and the filter that does the same. */
    public record Pushed(Expression condition, ScanFilter filter) {}

    private record Expected(Attribute column, int filterId, boolean strict) {}

    private final String name;
    private final TableSnapshot table;
    private final Map<Attribute, ScanColumn> columns;
    private final Facts stored;
    private final List<Pushed> pushed;
    private final List<Expected> expected;
    private final @Nullable Attribute clusterColumn;

    /**
     * Plans a scan.
     *
     * @param columns the stored column behind each attribute of the output and of the conditions
     * @param stored what is proven about those, before the conditions
     */
    public InMemoryScanExec(
            String name,
            TableSnapshot table,
            Map<Attribute, ScanColumn> columns,
            Facts stored,
            List<Pushed> pushed,
            List<Attribute> output) {
        this(name, table, columns, stored, pushed, output, List.of(), null);
    }

    private InMemoryScanExec(
            String name,
            TableSnapshot table,
            Map<Attribute, ScanColumn> columns,
            Facts stored,
            List<Pushed> pushed,
            List<Attribute> output,
            List<Expected> expected,
            @Nullable Attribute clusterColumn) {
        super(output, stored.where(conditionOf(pushed)));
        this.name = name;
        this.table = table;
        this.columns = columns;
        this.stored = stored;
        this.pushed = pushed;
        this.expected = expected;
        this.clusterColumn = clusterColumn;
    }

    private static Expression conditionOf(List<Pushed> pushed) {
        List<Expression> conjuncts = new ArrayList<>();
        for (Pushed each : pushed) {
            conjuncts.add(each.condition());
        }
        return And.of(conjuncts);
    }

    @Override
    public double rowCount() {
        return table.rowCount();
    }

    @Override
    protected BatchSource open(PrepareContext driver) {
        List<ScanColumn> wanted = new ArrayList<>();
        for (Attribute attribute : output()) {
            wanted.add(columns.get(attribute));
        }
        List<ScanFilter> filters = new ArrayList<>();
        for (Pushed each : pushed) {
            filters.add(each.filter());
        }
        for (Expected each : expected) {
            int ordinal = storedAs(each.column()).ordinal();
            ScanFilter filter = driver.filter(each.filterId(), ordinal);
            if (filter != null) {
                filters.add(each.strict() ? new ScanFilter.Mandatory(filter) : filter);
            }
        }
        int cluster = clusterColumn == null || isUnique(storedAs(clusterColumn))
                ? -1
                : storedAs(clusterColumn).ordinal();
        return table.scan(wanted, filters, cluster, driver.query());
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
                && table.canClusterBy(storedAs(clusterColumn).ordinal());
        return ascending ? List.of(new SortOrder(Objects.requireNonNull(clusterColumn), true)) : List.of();
    }

    @Override
    public PhysicalPlan clusteredBy(List<Attribute> keys) {
        for (Attribute key : keys) {
            ScanColumn source = output().contains(key) && clusterColumn == null ? storedAs(key) : null;
            if (source != null && DebugFlags.PROOFS && (isUnique(source) || table.canClusterBy(source.ordinal()))) {
                return succeededBy(new InMemoryScanExec(name, table, columns, stored, pushed, output(), expected, key));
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
        return column.isRowId()
                || (DebugFlags.PROOFS && table.statistics(column.ordinal()).unique());
    }

    @Override
    public PhysicalPlan withRuntimeFilter(Attribute column, RuntimeFilter filter) {
        List<Expected> more = LogicalPlan.concat(expected, List.of(new Expected(column, filter.id(), filter.strict())));
        return succeededBy(new InMemoryScanExec(name, table, columns, stored, pushed, output(), more, clusterColumn));
    }

    @Override
    public long rowsFilteredBy(RuntimeFilter filter) {
        for (Expected each : expected) {
            if (each.filterId() == filter.id()) {
                return table.rowCount();
            }
        }
        return 0;
    }

    @Override
    public String describe() {
        StringJoiner conditions = new StringJoiner(", ", ", PushedFilters: [", "]").setEmptyValue("");
        for (Pushed each : pushed) {
            conditions.add(each.condition().toString());
        }
        StringJoiner filters = new StringJoiner(", ", ", RuntimeFilters: [", "]").setEmptyValue("");
        for (Expected each : expected) {
            filters.add(each.filterId() + " on " + each.column());
        }
        return "InMemoryScan " + name + " " + output() + conditions + filters
                + (clusterColumn == null ? "" : ", ClusteredBy: " + clusterColumn);
    }
}
