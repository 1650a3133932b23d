package dev.sinter.connect.source;

import com.google.protobuf.ByteString;
import dev.sinter.SinterException;
import dev.sinter.connect.arrow.ArrowReader;
import dev.sinter.connect.client.LocalTables.Entry;
import dev.sinter.context.Cancellation;
import dev.sinter.context.Workers;
import dev.sinter.expression.Attribute;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.memory.MemoryBudget.Reservation;
import dev.sinter.memory.MemoryPool;
import dev.sinter.nullability.StoredShapes;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableRelation;
import dev.sinter.query.QueryContext;
import dev.sinter.session.SessionState;
import dev.sinter.storage.MemoryTable;
import dev.sinter.table.Table;
import dev.sinter.table.TableWriter;
import dev.sinter.types.StructType;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.ColumnarBatch;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a client's rows. A few become a batch that the plan itself holds. More become a table in memory, which is
 * compact, has statistics, and is read by many workers.
 */
final class LocalRows {
    private static final int FEW_ROWS = 4096;
    private static final int FEW_BYTES = 1 << 20;

    private final StructType schema;
    private final QueryContext context;
    private final ColumnarBatch few;
    private final StoredShapes nulls;
    private @Nullable Many many;

    private record Many(MemoryTable table, TableWriter writer, BatchSink sink) {}

    private LocalRows(StructType schema, QueryContext context) {
        this.schema = schema;
        this.context = context;
        nulls = new StoredShapes(schema);
        few = ColumnarBatch.of(schema.asNullable().children(), 0);
    }

    static Entry empty(StructType schema) {
        return new Entry(ColumnarBatch.of(schema.asNullable().children(), 0), schema, 0);
    }

    /** Takes one or more Arrow streams with the same columns. */
    static Entry load(Stream<ByteString> streams, SessionState session, Cancellation owner) {
        // A cancellation of its own keeps the rows out of any transaction that the session has open.
        Cancellation cancellation = new Cancellation();
        cancellation.belongTo(owner);
        LocalRows rows = null;
        try (MemoryBudget budget = MemoryBudget.of(session.settings(), cancellation)) {
            Reservation memory = budget.reservation("local data");
            for (Iterator<ByteString> each = streams.iterator(); each.hasNext(); ) {
                ArrowReader reader = new ArrowReader(each.next().asReadOnlyByteBuffer(), "the local data", memory);
                if (rows == null) {
                    rows = new LocalRows(
                            reader.schema(),
                            new QueryContext(session.settings(), budget, cancellation, Workers.SERIAL));
                }
                rows.read(reader);
            }
            return Objects.requireNonNull(rows).finish();
        } finally {
            if (rows != null && rows.many != null) {
                rows.many.writer().abort();
            }
        }
    }

    /** A plan that reads the rows as these columns, with the nullability and metadata of a schema. */
    static LogicalPlan plan(Entry entry, List<Attribute> columns, StructType schema) {
        StructType declared = StoredShapes.restated(entry.schema(), schema);
        return entry.rows() instanceof ColumnarBatch batch
                ? new LocalRelation(columns, batch).declaring(declared)
                : new TableRelation("local data", (Table) entry.rows(), columns).declaring(declared);
    }

    private void read(ArrowReader reader) {
        if (!reader.schema().equals(schema)) {
            throw new SinterException(
                    "22000",
                    "One chunk of the local data is " + schema.sql() + ", and another "
                            + reader.schema().sql());
        }
        for (ColumnarBatch batch = reader.next(); batch != null; batch = reader.next()) {
            context.cancellation().check();
            nulls.admit(batch);
            add(batch);
        }
    }

    private void add(ColumnarBatch batch) {
        long rows = (long) few.size + batch.size;
        if (schema.isEmpty()) {
            if (rows > Integer.MAX_VALUE) {
                throw new SinterException(
                        "54000", "Local data without columns has more than " + Integer.MAX_VALUE + " rows");
            }
            few.size = (int) rows;
        } else if (many == null && rows <= FEW_ROWS && few.contentBytes() + batch.weigh(0, batch.size) <= FEW_BYTES) {
            few.appendRange(batch, 0, batch.size);
        } else if (batch.size > 0) {
            sink().accept(0, batch);
        }
    }

    private BatchSink sink() {
        if (many == null) {
            MemoryTable table = new MemoryTable(schema.asNullable().toSchema());
            TableWriter writer = table.appender();
            writer.begin(context);
            many = new Many(table, writer, writer.newSink());
            if (few.size > 0) {
                many.sink().accept(0, few);
            }
        }
        return many.sink();
    }

    private Entry finish() {
        if (many == null) {
            MemoryPool.process().account(few, true).set(few.retainedBytes());
            return new Entry(few, nulls.schema(), few.retainedBytes());
        }
        many.sink().finish();
        many.writer().commit();
        return new Entry(many.table(), nulls.schema(), many.table().stored().bytes());
    }
}
