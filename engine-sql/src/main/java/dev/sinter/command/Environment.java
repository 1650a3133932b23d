package dev.sinter.command;

import dev.sinter.analysis.Analyzer;
import dev.sinter.catalog.Catalog;
import dev.sinter.context.Cancellation;
import dev.sinter.context.Settings;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.storage.MemoryTable;
import org.jspecify.annotations.Nullable;

/** What commands need of their session. */
public interface Environment {
    Catalog catalog();

    Settings settings();

    /** The value of any key that {@link #set} takes, or null if it has none. */
    @Nullable
    String setting(String key);

    void set(String key, String value);

    /** Returns one setting, or with null all of them, to what the session began with. */
    void reset(@Nullable String key);

    /** An analyzer under the present settings. */
    Analyzer analyzer();

    /** Appends all of an analyzed query's rows to a table, or none if it fails, and counts them. */
    long load(LogicalPlan analyzed, MemoryTable target, Cancellation cancellation);

    String explain(LogicalPlan plan, ExplainMode mode, Cancellation cancellation);
}
