package dev.sinter.session;

import dev.sinter.catalog.ExternalCatalog;
import dev.sinter.command.ExplainMode;
import dev.sinter.command.RemoteWrite;
import dev.sinter.context.Settings;
import dev.sinter.execution.ResultCursor;
import dev.sinter.table.Table;
import dev.sinter.table.WriteTask;
import dev.sinter.table.WrittenParts;
import dev.sinter.types.Schema;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Another engine, to which a session sends its analyzed queries. {@link QueryRouting} says which ones. Sessions that share
 * their tables share one, so it must be thread-safe.
 */
public interface RemoteEngine {
    /** Whether a table's rows lie where this engine reads them itself, and not in the application's memory. */
    boolean reads(Table table);

    /** Its own tables, as a session with these changing settings may see them. */
    ExternalCatalog catalog(Supplier<Settings> settings);

    /** Starts a query, or refuses it before anything has run. Its rows come in order, with the plan's types. */
    ResultCursor open(RemoteQuery query);

    /** Runs a query with the task on each share of its rows, and gives what they wrote, in the rows' order. */
    List<WrittenParts> write(RemoteQuery query, WriteTask task);

    /** Runs a query into a table or a file system that only this engine reaches, and counts the rows. */
    long write(RemoteQuery query, RemoteWrite write);

    /** Files that only this engine reaches, as a table. The request's plan is not run. */
    Table openFiles(
            RemoteQuery request,
            String format,
            List<String> uris,
            Map<String, String> options,
            @Nullable Schema schema);

    /** What would be sent, and how it would run. */
    String explain(RemoteQuery query, ExplainMode mode);
}
