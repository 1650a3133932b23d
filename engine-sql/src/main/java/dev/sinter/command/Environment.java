package dev.sinter.command;

import dev.sinter.analysis.Analyzer;
import dev.sinter.catalog.Catalog;
import dev.sinter.context.Cancellation;
import dev.sinter.context.SessionKeys;
import dev.sinter.context.Settings;
import dev.sinter.expression.Expression;
import dev.sinter.metrics.QueryMetrics;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableWrite;
import dev.sinter.query.QueryContext;
import dev.sinter.storage.MemoryTable;
import dev.sinter.vector.ColumnarBatch;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What commands need of their session. */
public interface Environment {
    Catalog catalog();

    /** The database in a folder whose catalog that is, or null if all is in memory. */
    @Nullable
    Database database();

    Settings settings();

    /** The value of any key that {@link #set} takes, or null if it has none. */
    @Nullable
    String setting(String key);

    /** The keys that were set, with their text. */
    SessionKeys keys();

    void set(String key, String value);

    /** Returns one setting, or with null all of them, to what the session began with. */
    void reset(@Nullable String key);

    /** Removes a function that the application has registered, and says whether there was one. */
    boolean unregisterFunction(String name);

    /** An analyzer under the present settings. */
    default Analyzer analyzer() {
        return analyzer(new Cancellation());
    }

    /** An analyzer that can be stopped while it infers the columns of files. */
    Analyzer analyzer(Cancellation cancellation);

    /** The unresolved expression that a definition keeps as text. */
    Expression parseExpression(String sql);

    /** The threads and memory for a statement's own work, such as inferring columns. */
    QueryContext newContext(Cancellation cancellation);

    /** Makes contexts under the present settings for a table that may outlive this session. */
    Supplier<QueryContext> laterContexts();

    /** Writes all of an analyzed query's rows, or none if it fails, and gives what the writer counts. */
    long write(TableWrite write, Cancellation cancellation);

    /** Adds an analyzed query's rows to a table that the engine has made for them, and counts them. */
    default long load(LogicalPlan analyzed, MemoryTable target, Cancellation cancellation) {
        return write(new TableWrite("rows", target.appender(), analyzed), cancellation);
    }

    /** Runs an analyzed query as a part of a statement. A batch is valid only during the call. */
    void read(LogicalPlan analyzed, Consumer<ColumnarBatch> rows, Cancellation cancellation);

    /** What the engine that the session runs on can reach, or null if it runs here. */
    @Nullable
    RemoteStorage remoteStorage();

    /** Uncaches the Datasets, which are cached by their plans and not by a name. */
    void uncacheDatasets();

    String explain(LogicalPlan plan, ExplainMode mode, Cancellation cancellation);

    /** Runs a query to its end without keeping its rows, or runs a write, and says what it did. */
    QueryMetrics measure(Command statement, Cancellation cancellation);
}
