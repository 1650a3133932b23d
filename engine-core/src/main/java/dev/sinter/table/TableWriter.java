package dev.sinter.table;

import dev.sinter.query.QueryContext;
import dev.sinter.vector.BatchSink;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One statement's write to a table or a path. Making one changes nothing, so a plan that is only explained can hold it.
 * Readers see none of its rows before the commit, and all of them after it.
 *
 * <pre>
 * begin ── newSink, for each worker ── the sinks take rows ── commit ── abort
 *   └──────────────── a failure at any point ──────────────────────────┘
 * </pre>
 */
public interface TableWriter {
    /** Where the rows go and how, for plans. */
    String describe();

    /** This writer, knowing what a history of the table should call the write, such as {@code MERGE}. */
    default TableWriter calledBy(String statement) {
        return this;
    }

    /** Checks and claims the target, before the query takes its snapshots. False if there is nothing to write. */
    boolean begin(QueryContext context);

    /**
     * What takes the rows of a query in the place of {@link #newSink}, for a writer that puts them in order as they come.
     * Such a writer makes at most one sink, for rows that arrive in order anyway.
     */
    default @Nullable OrderedWrite ordered() {
        return null;
    }

    /** A destination for one worker's rows. The numbers of their morsels tell the order of all sinks' rows. Thread-safe. */
    BatchSink newSink();

    /** Publishes the rows of all sinks, or has the statement's transaction do so when it commits, and counts them. */
    long commit();

    /** Discards whatever was not committed. It is called last, however the write has ended. */
    void abort();

    /** The files and folders that a commit changes. */
    default List<Path> paths() {
        return List.of();
    }

    /** Whether the rows stay in this process, so that it is no use to send their query to another engine. */
    default boolean keepsRowsHere() {
        return false;
    }

    /**
     * In place of sinks, has the rows written by the other processes in which they arise, if that can be done.
     *
     * @param cluster runs a task on each share of the rows, and gives the results in the rows' order
     */
    default boolean writeElsewhere(Function<WriteTask, List<WrittenParts>> cluster) {
        return false;
    }
}
