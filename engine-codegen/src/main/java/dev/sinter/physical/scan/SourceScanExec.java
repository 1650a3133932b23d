package dev.sinter.physical.scan;

import dev.sinter.codegen.CodegenContext;
import dev.sinter.codegen.Downstream;
import dev.sinter.codegen.Producer;
import dev.sinter.expression.Expression;
import dev.sinter.physical.PrepareContext;
import dev.sinter.physical.SelectiveScan;
import dev.sinter.plan.Scan;
import dev.sinter.source.BatchSource;
import dev.sinter.source.FilterText;
import dev.sinter.source.FilterableSource;
import dev.sinter.source.SourceFilter;
import dev.sinter.storage.FileSource;
import dev.sinter.types.Field;
import dev.sinter.types.ObjectType;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.List;

/** Some columns of a source that is neither a table in memory nor a {@link FileSource}. */
public final class SourceScanExec extends ScanExec implements SelectiveScan {
    private final Scan scan;
    private final List<SourceFilter> filters;

    public SourceScanExec(Scan scan) {
        this(scan, List.of());
    }

    /** There can be filters only for a {@link FilterableSource}. */
    public SourceScanExec(Scan scan, List<SourceFilter> filters) {
        super(scan.output(), scan.facts());
        this.scan = scan;
        this.filters = filters;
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
        return scan.source().rowCount();
    }

    @Override
    protected BatchSource open(PrepareContext driver) {
        return scan.source() instanceof FilterableSource source
                ? source.read(scan.ordinals(), filters, driver.query(this))
                : scan.source().read(scan.ordinals(), driver.query(this));
    }

    @Override
    public String describe() {
        String head = scan.source().describe() + " " + output();
        if (!(scan.source() instanceof FilterableSource)) {
            Schema schema = scan.source().schema();
            boolean objects = schema.size() == 1 && schema.field(0).type() instanceof ObjectType;
            return (objects ? "Scan " : "FileScan ") + head;
        }
        List<Field> fields = new ArrayList<>();
        for (int ordinal : scan.ordinals()) {
            fields.add(scan.source().schema().field(ordinal));
        }
        return ("Scan " + head + " PushedFilters: " + FilterText.of(filters) + ", ReadSchema: "
                        + new StructType(fields))
                .replaceAll("\\p{Cc}", " ");
    }
}
