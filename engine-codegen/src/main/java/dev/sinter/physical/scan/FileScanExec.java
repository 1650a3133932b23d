package dev.sinter.physical.scan;

import dev.sinter.codegen.CodegenContext;
import dev.sinter.codegen.Downstream;
import dev.sinter.codegen.Producer;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.PrepareContext;
import dev.sinter.physical.SelectiveScan;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.runtime.RuntimeFilter;
import dev.sinter.source.BatchSource;
import dev.sinter.source.SourceFilter;
import dev.sinter.storage.Dictionary;
import dev.sinter.storage.FileSource;
import dev.sinter.storage.ScanFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeSet;

/** Some columns of files, of the rows that pass the filters which their format handles, and perhaps of others. */
public final class FileScanExec extends ScanExec implements SelectiveScan {
    private record Expected(Attribute column, int filterId, boolean strict) {}

    private final FileSource source;
    private final Map<Attribute, Integer> ordinals;
    private final Map<Integer, Dictionary> coded;
    private final List<ScanFilter> filters;
    private final List<SourceFilter> shown;
    private final List<Expected> expected;

    /**
     * Plans a scan.
     *
     * @param ordinals the source's column behind each attribute
     * @param coded the columns that come as codes in a dictionary
     * @param facts what is proven about the rows that come out
     * @param shown the filters as the plan shows them
     */
    public FileScanExec(
            FileSource source,
            Map<Attribute, Integer> ordinals,
            Map<Integer, Dictionary> coded,
            Facts facts,
            List<ScanFilter> filters,
            List<SourceFilter> shown,
            List<Attribute> output) {
        super(output, facts);
        this.source = source;
        this.ordinals = ordinals;
        this.coded = coded;
        this.filters = filters;
        this.shown = shown;
        this.expected = List.of();
    }

    private FileScanExec(FileScanExec scan, Expected more) {
        super(scan.output(), scan.facts());
        source = scan.source;
        ordinals = scan.ordinals;
        coded = scan.coded;
        filters = scan.filters;
        shown = scan.shown;
        expected = LogicalPlan.concat(scan.expected, List.of(more));
    }

    @Override
    public boolean needsLoop() {
        return false;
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
        List<ScanFilter> all = new ArrayList<>(filters);
        for (Expected each : expected) {
            ScanFilter filter = driver.filter(each.filterId(), ordinalOf(each.column()));
            if (filter != null && !each.strict()) {
                all.add(filter);
            } else if (filter != null && source.handles(new ScanFilter.Mandatory(filter))) {
                all.add(new ScanFilter.Mandatory(filter));
            }
        }
        List<Integer> read = new ArrayList<>();
        for (Attribute column : output()) {
            read.add(ordinalOf(column));
        }
        return source.scan(read, coded, all, driver.query(this));
    }

    private int ordinalOf(Attribute column) {
        return Objects.requireNonNull(ordinals.get(column));
    }

    @Override
    public PhysicalPlan withRuntimeFilter(Attribute column, RuntimeFilter filter) {
        return coded.containsKey(ordinalOf(column))
                ? this
                : succeededBy(new FileScanExec(this, new Expected(column, filter.id(), filter.strict())));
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
        TreeSet<Integer> read = new TreeSet<>(ordinals.values());
        StringJoiner later = new StringJoiner(", ", ", RuntimeFilters: [", "]").setEmptyValue("");
        for (Expected each : expected) {
            later.add(each.filterId() + " on " + each.column());
        }
        return ("FileScan " + source.describe() + " " + output() + " " + source.explain(List.copyOf(read), shown)
                        + later)
                .replaceAll("\\p{Cc}", " ");
    }
}
