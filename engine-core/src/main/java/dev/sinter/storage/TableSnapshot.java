package dev.sinter.storage;

import dev.sinter.context.QueryContext;
import dev.sinter.source.BatchSource;
import dev.sinter.source.TableSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a table in memory at one moment. */
public abstract class TableSnapshot implements TableSource {
    public abstract @Nullable Dictionary dictionary(int ordinal);

    public abstract BatchSource scan(List<ScanColumn> columns, List<ScanFilter> filters, boolean filterRows, QueryContext context);
}
