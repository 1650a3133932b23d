package dev.sinter.result;

import dev.sinter.SinterException;
import dev.sinter.command.Outcome;
import dev.sinter.command.Provenance;
import dev.sinter.context.Cancellation;
import dev.sinter.context.Dialect;
import dev.sinter.expression.Attribute;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.session.GuardedCursor;
import dev.sinter.session.SessionState;
import dev.sinter.session.StartedStatement;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.types.ops.ValueText;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Walks a running query a row at a time. One thread reads it, and any thread may close it. The query is released as
 * soon as it ends or fails.
 */
public final class RowCursor implements AutoCloseable {
    private static final ColumnarBatch NO_ROWS = ColumnarBatch.of(List.of(), 0);

    private final Schema schema;
    private final DataType[] types;
    private final Dialect dialect;
    private final Cancellation cancellation;
    private final Value holder = new Value();
    private @Nullable GuardedCursor batches;
    private boolean exhausted;
    private ColumnarBatch batch = NO_ROWS;
    private int row = -1;

    private RowCursor(Schema schema, Dialect dialect, Cancellation cancellation) {
        this.schema = schema;
        this.types = schema.types().toArray(new DataType[0]);
        this.dialect = dialect;
        this.cancellation = cancellation;
    }

    /** Runs an analyzed plan as far as its first rows, so that most failures surface here. */
    public static RowCursor open(SessionState session, LogicalPlan analyzed, Cancellation cancellation) {
        return open(session, analyzed, Provenance.NONE, cancellation);
    }

    /** Runs the plan that a statement gave. */
    public static RowCursor open(SessionState session, Outcome statement, Cancellation cancellation) {
        return open(session, statement.plan(), statement.provenance(), cancellation);
    }

    /** Runs the plan that a statement gave, or goes on with it if it has begun to run. */
    public static RowCursor open(SessionState session, StartedStatement statement, Cancellation cancellation) {
        GuardedCursor begun = statement.rows();
        if (begun == null) {
            return open(session, statement.outcome(), cancellation);
        }
        RowCursor cursor = new RowCursor(
                schemaOf(statement.outcome().plan()), session.settings().dialect(), cancellation);
        cursor.start(begun);
        return cursor;
    }

    /** Runs a plan whose metrics are to say where it came from. */
    public static RowCursor open(
            SessionState session, LogicalPlan analyzed, Provenance provenance, Cancellation cancellation) {
        RowCursor cursor = new RowCursor(schemaOf(analyzed), session.settings().dialect(), cancellation);
        cursor.start(session.execute(analyzed, provenance, cancellation));
        return cursor;
    }

    /** The names and types of an analyzed plan's columns. */
    public static Schema schemaOf(LogicalPlan analyzed) {
        List<Field> fields = new ArrayList<>();
        for (Attribute column : analyzed.output()) {
            fields.add(new Field(column.name(), column.type()));
        }
        return new Schema(fields);
    }

    public Schema schema() {
        return schema;
    }

    /** The session's time zone when the query began. */
    public ZoneId zone() {
        return dialect.zone();
    }

    /** Whether the session wanted the classes of {@code java.time} in its rows when the query began. */
    public boolean javaTime() {
        return dialect.javaTime();
    }

    /** Whether a next row is at hand already. Before the first row, this tells whether there is any. */
    public boolean hasBufferedRow() {
        return row + 1 < batch.size;
    }

    /** Moves to the next row, and says whether there is one. */
    public boolean next() {
        if (row + 1 >= batch.size && !fetch()) {
            return false;
        }
        row++;
        return true;
    }

    /** Moves to the last row of the next batch, and says whether there is one. */
    public boolean nextBatch() {
        boolean found = next();
        row = batch.size - 1;
        return found;
    }

    /** The batch that holds the current row, which the query may overwrite once the cursor has left it. */
    public ColumnarBatch batch() {
        return batch;
    }

    /** A column of the current row, counted from 0, in a holder that the next read overwrites. */
    public Value value(int column) {
        return batch.columns[column].read(row, holder);
    }

    /** A column of the current row as {@code spark-sql} prints it, or null for NULL. */
    public @Nullable String text(int column) {
        Value value = value(column);
        return value.isNull ? null : ValueText.of(value, types[column], zone());
    }

    /** A column of the current row as {@link JavaValues} gives it. */
    public @Nullable Object object(int column) {
        return JavaValues.of(value(column), types[column]);
    }

    @Override
    public void close() {
        // First, so that a fetch on another thread gives up the lock.
        cancellation.cancel();
        release();
    }

    /** Ends the query as failed, also for what went wrong in its reader, and gives the failure to throw. */
    public synchronized SinterException fail(Throwable cause) {
        SinterException failure = SinterException.from(cause);
        cancellation.fail(failure);
        if (batches != null) {
            batches.fail(failure);
        }
        release();
        return failure;
    }

    private synchronized void start(GuardedCursor opened) {
        batches = opened;
        fetch();
    }

    private synchronized boolean fetch() {
        batch = NO_ROWS;
        row = -1;
        try {
            while (!exhausted) {
                // A query that failed or was closed must not pass for one that has ended.
                cancellation.check();
                ColumnarBatch fetched = Objects.requireNonNull(batches).next();
                if (fetched == null) {
                    exhausted = true;
                    release();
                } else if (fetched.size > 0) {
                    batch = fetched;
                    return true;
                }
            }
            return false;
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
            throw fail(e);
        }
    }

    private synchronized void release() {
        GuardedCursor open = batches;
        batches = null;
        if (open != null) {
            open.close();
        }
    }
}
