package dev.sinter;

import dev.sinter.command.ExplainMode;
import dev.sinter.command.FileReading;
import dev.sinter.command.SaveText;
import dev.sinter.context.Cancellation;
import dev.sinter.metrics.QueryMetrics;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.profile.ProfilePage;
import dev.sinter.result.RowCursor;
import dev.sinter.result.ShownRows;
import dev.sinter.types.StructType;
import java.lang.reflect.Array;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** The methods of a {@link Dataset} that run it. */
public abstract sealed class DatasetActions<T> extends DatasetQuery<T> permits UntypedOperations {
    private static final int SHOWN_ROWS = 20;
    private static final int SHOWN_CHARACTERS = 20;

    DatasetActions(Session session, LogicalPlan analyzed, Lineage lineage, Encoder<T> encoder) {
        super(session, analyzed, lineage, encoder);
    }

    /** Lets SQL in this session read this DataFrame by a name. */
    public void createOrReplaceTempView(String name) {
        session.state().createTempView(name, plan, true);
    }

    /** As {@link #createOrReplaceTempView}, but a name that is taken is an error, SQLSTATE 42P07. */
    public void createTempView(String name) {
        session.state().createTempView(name, plan, false);
    }

    /** Runs the query and counts its rows. */
    public long count() {
        return toDF().groupBy().count().first().getLong(0);
    }

    /** Runs the query and returns its rows. Rows that outgrow {@code memory_limit} are an error, SQLSTATE 53200. */
    public List<T> collectAsList() {
        return Actions.collect(this, plan);
    }

    /** As {@link #collectAsList}. */
    public T[] collect() {
        return toArray(collectAsList());
    }

    /** The first row. If there is none, that is an error, SQLSTATE 02000. */
    public T first() {
        List<T> rows = takeAsList(1);
        if (rows.isEmpty()) {
            throw new SinterException("02000", "The Dataset has no rows");
        }
        return rows.get(0);
    }

    public T head() {
        return first();
    }

    public T[] head(int rows) {
        return take(rows);
    }

    /** The first rows. */
    public T[] take(int rows) {
        return toArray(takeAsList(rows));
    }

    public List<T> takeAsList(int rows) {
        return Actions.collect(this, toDF().limit(rows).plan);
    }

    /** The last rows, for which all are computed. */
    public T[] tail(int rows) {
        if (rows < 0) {
            throw new SinterException("42K0E", "tail takes a number that is not negative, not " + rows);
        }
        // The slots are reused in a ring.
        List<T> last = new ArrayList<>();
        long count = 0;
        for (Iterator<T> all = toLocalIterator(); rows > 0 && all.hasNext(); count++) {
            if (count < rows) {
                last.add(all.next());
            } else {
                last.set((int) (count % rows), all.next());
            }
        }
        Collections.rotate(last, rows == 0 ? 0 : (int) -(count % rows));
        return toArray(last);
    }

    public boolean isEmpty() {
        return toDF().select().takeAsList(1).isEmpty();
    }

    /**
     * The rows, computed as they are read, so a result of any size fits. The query starts at the first read, and is
     * released at its end or when the stream is closed.
     */
    public Stream<T> stream() {
        return lazily().stream();
    }

    /** As {@link #stream}. A query that is not read to its end holds its memory until the session is closed. */
    public Iterator<T> toLocalIterator() {
        return lazily();
    }

    /** As {@link #stream}, by column and with no object for each row. */
    public Stream<ColumnBatch> batches() {
        StructType columns = schema();
        return new LazyResult<ColumnBatch>(
                        this,
                        plan,
                        RowCursor::nextBatch,
                        cursor -> () -> new ColumnBatch(columns, cursor.batch().copy()))
                .stream();
    }

    /** Prints the first 20 rows, with cells cut to 20 characters. */
    public void show() {
        show(SHOWN_ROWS);
    }

    public void show(int rows) {
        show(rows, true);
    }

    public void show(boolean truncate) {
        show(SHOWN_ROWS, truncate);
    }

    public void show(int rows, boolean truncate) {
        show(rows, truncate ? SHOWN_CHARACTERS : 0);
    }

    /** Cuts cells to {@code truncate} characters and aligns them right; with 0, leaves them whole and on the left. */
    public void show(int rows, int truncate) {
        show(rows, truncate, false);
    }

    /** With {@code vertical}, prints a line for each value. */
    public void show(int rows, int truncate, boolean vertical) {
        int shown = Math.max(0, Math.min(rows, Integer.MAX_VALUE - 1));
        try (RowCursor cursor = open(toDF().limit(shown + 1).plan, new Cancellation())) {
            ShownRows text = new ShownRows(cursor, shown, truncate);
            System.out.println(vertical ? text.vertical() : text.table());
        }
    }

    /** A writer that saves the rows as files or as a table. */
    public DataFrameWriter<T> write() {
        return new DataFrameWriter<>(this);
    }

    /** Prints the physical plan, in which fused operators are marked {@code *(n)}. */
    public void explain() {
        explain("simple");
    }

    public void explain(boolean extended) {
        explain(extended ? "extended" : "simple");
    }

    /**
     * The mode is simple, extended (the plan at each phase), cost (with estimates), codegen (each stage's Java source) or
     * analyze, which prints {@link #explainAnalyze()}.
     */
    public void explain(String mode) {
        boolean runs = ExplainMode.of(mode) == ExplainMode.ANALYZE;
        System.out.println(runs ? explainAnalyze() : session.state().explain(plan, mode));
    }

    /** Runs the query to its end without keeping its rows, and says what it did, the optimizer's steps included. */
    public QueryMetrics explainAnalyze() {
        return session.state().measure(plan, lineage.provenance(), new Cancellation());
    }

    /**
     * As {@link #explainAnalyze}, and writes the outcome as one HTML page, in the place of any file at the path. A query
     * that fails writes nothing.
     */
    public QueryMetrics profile(Path path) {
        AtomicReference<QueryMetrics> metrics = new AtomicReference<>();
        SaveText.to(Objects.requireNonNull(path, "path"), session.state(), () -> {
            metrics.set(explainAnalyze());
            return ProfilePage.render(Objects.requireNonNull(metrics.get()));
        });
        return Objects.requireNonNull(metrics.get());
    }

    public QueryMetrics profile(String path) {
        return profile(FileReading.path(path));
    }

    private LazyResult<T> lazily() {
        return new LazyResult<>(this, encoder.readable(session, plan), RowCursor::next, encoder::reader);
    }

    @SuppressWarnings("unchecked")
    private T[] toArray(List<T> rows) {
        return rows.toArray((T[]) Array.newInstance(encoder.type(), 0));
    }
}
