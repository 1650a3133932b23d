package dev.sinter.physical.scan;

import dev.sinter.SinterException;
import dev.sinter.execution.Execution;
import dev.sinter.plan.Scan;
import dev.sinter.source.BatchSource;
import dev.sinter.source.FilterableSource;
import dev.sinter.source.SourceFilter;
import dev.sinter.types.Field;
import dev.sinter.types.ObjectType;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Some columns of a source that is not in memory. */
public final class FileScanExec extends ScanExec {
    private final Scan scan;
    private final List<SourceFilter> filters;

    public FileScanExec(Scan scan) {
        this(scan, List.of());
    }

    /** There can be filters only for a {@link FilterableSource}. */
    public FileScanExec(Scan scan, List<SourceFilter> filters) {
        super(scan.output(), scan.facts());
        this.scan = scan;
        this.filters = filters;
    }

    @Override
    protected BatchSource open(Execution execution) {
        return scan.source() instanceof FilterableSource source
                ? source.read(scan.ordinals(), filters, execution.context())
                : scan.source().read(scan.ordinals(), execution.context());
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
        StringJoiner pushed = new StringJoiner(", ", "[", "]");
        for (SourceFilter filter : filters) {
            pushed.add(render(filter));
        }
        return ("Scan " + head + " PushedFilters: " + pushed + ", ReadSchema: " + new StructType(fields))
                .replaceAll("\\p{Cc}", " ");
    }

    private static String render(Object part) {
        if (part instanceof List<?> list) {
            StringJoiner items = new StringJoiner(",", "[", "]");
            list.forEach(item -> items.add(render(item)));
            return items.toString();
        }
        if (!(part instanceof SourceFilter)) {
            return part.toString();
        }
        StringJoiner call = new StringJoiner(",", part.getClass().getSimpleName() + "(", ")");
        for (RecordComponent component : part.getClass().getRecordComponents()) {
            try {
                call.add(render(component.getAccessor().invoke(part)));
            } catch (ReflectiveOperationException e) {
                throw SinterException.from(e);
            }
        }
        return call.toString();
    }
}
