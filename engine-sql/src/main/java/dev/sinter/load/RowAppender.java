package dev.sinter.load;

import dev.sinter.SinterException;
import dev.sinter.catalog.TableDefinition;
import dev.sinter.command.RowChecks;
import dev.sinter.context.Cancellation;
import dev.sinter.context.Settings;
import dev.sinter.context.Workers;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.session.SessionState;
import dev.sinter.table.IfExists;
import dev.sinter.table.Table;
import dev.sinter.table.TableWriter;
import dev.sinter.table.WriteRequest;
import dev.sinter.text.Names;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.NestedVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** Gathers rows, a value at a time, and publishes them to a table all at once. One thread at a time uses it. */
public final class RowAppender implements AutoCloseable {
    /** A batch of long values is passed on early, since only the table counts its memory. */
    private static final int MAX_BATCH_BYTES = 1 << 21;

    private final SessionState session;
    private final Schema schema;
    private final QueryContext context;
    private final TableWriter table;
    private final BatchSink sink;
    private final ColumnarBatch batch;
    private final ColumnWriter[] columns;
    private final BytesVector[] texts;
    private final UnaryOperator<Object> structs;
    private final boolean nested;
    private long rows;

    /** {@code structs} turns the caller's own kind of struct into a list of its fields, and leaves all else alone. */
    public RowAppender(Table target, SessionState session, Cancellation cancellation, UnaryOperator<Object> structs) {
        this(target, TableDefinition.NONE, session, cancellation, structs);
    }

    /** An appender that refuses the rows which break the CHECK constraints of a definition. */
    public RowAppender(
            Table target,
            TableDefinition definition,
            SessionState session,
            Cancellation cancellation,
            UnaryOperator<Object> structs) {
        RowChecks checks = RowChecks.of(target, definition, session, cancellation);
        this.schema = target.schema();
        this.session = session;
        Settings settings = session.settings();
        context = new QueryContext(settings, MemoryBudget.of(settings, cancellation), cancellation, Workers.SERIAL);
        table = checks.before(Objects.requireNonNull(target.writer(WriteRequest.of(IfExists.APPEND))));
        table.begin(context);
        sink = table.newSink();
        batch = ColumnarBatch.of(schema.types(), ColumnarBatch.ROWS);
        columns = new ColumnWriter[schema.size()];
        List<BytesVector> found = new ArrayList<>();
        for (int i = 0; i < columns.length; i++) {
            columns[i] = new ColumnWriter(schema.field(i), batch.columns[i], structs);
            if (batch.columns[i] instanceof BytesVector text) {
                found.add(text);
            }
        }
        texts = found.toArray(new BytesVector[0]);
        nested = Arrays.stream(batch.columns).anyMatch(NestedVector.class::isInstance);
        this.structs = structs;
    }

    public ColumnWriter column(int ordinal) {
        return columns[ordinal];
    }

    /** A writer of a column that checks values against a stricter field than the table's. */
    public ColumnWriter column(int ordinal, Field declared) {
        return new ColumnWriter(declared, batch.columns[ordinal], structs);
    }

    /** Frees the rows, unless they were committed. */
    @Override
    public void close() {
        table.abort();
        context.memory().close();
    }

    /** The rows that have been ended. */
    public long rows() {
        return rows;
    }

    /** Ends a row, after one value has gone to each column. */
    public void endRow() {
        rows++;
        boolean full = ++batch.size == ColumnarBatch.ROWS;
        for (BytesVector text : texts) {
            full |= text.usedBytes() > MAX_BATCH_BYTES;
        }
        // Nested vectors tell only their capacity, which stays once it has grown.
        if (full || (nested && batch.size % 16 == 0 && batch.retainedBytes() > MAX_BATCH_BYTES)) {
            flush();
        }
    }

    /** Hands the rows to the table, as a part of the session's transaction if one is open by now. */
    public void commit() {
        flush();
        session.catalog().transactions().enlist(context.cancellation());
        table.commit();
    }

    /** A value's failure, with its place in the row being written. */
    public SinterException locate(SinterException failure, int ordinal) {
        return locate(failure, rows, schema.field(ordinal).name());
    }

    /** A value's failure with its place, for a row counted from 0. Messages count from 1. */
    static SinterException locate(SinterException failure, long row, String column) {
        return SinterException.from(
                new SinterException(failure.sqlState(), place(row, column) + failure.reason(), failure.getCause())
                        .namedAs(failure));
    }

    /** What goes before a message about a value of the row being written. */
    String place(int ordinal) {
        return place(rows, schema.field(ordinal).name());
    }

    private static String place(long row, String column) {
        return "Row " + (row + 1) + ", column " + Names.quote(column) + ": ";
    }

    Cancellation cancellation() {
        return context.cancellation();
    }

    /** Throws if the load has been stopped, or its session closed. */
    public void checkCancellation() {
        check(session, context.cancellation());
    }

    static void check(SessionState session, Cancellation cancellation) {
        if (session.isClosed()) {
            cancellation.fail(new SinterException("08003", "The session is closed"));
        }
        cancellation.check();
    }

    private void flush() {
        checkCancellation();
        sink.accept(0, batch);
        batch.clear();
    }
}
