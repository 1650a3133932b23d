package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.table.Table;
import dev.sinter.types.Schema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The tables and file systems that only the engine on which a session runs can reach. */
public interface RemoteStorage {
    /** Files at URIs, whose columns the engine infers unless they are given. */
    Table open(
            String format,
            List<String> uris,
            Map<String, String> options,
            @Nullable Schema schema,
            Cancellation cancellation);

    /** Writes an analyzed query's rows, and counts them. */
    long write(LogicalPlan analyzed, RemoteWrite write, Cancellation cancellation);
}
