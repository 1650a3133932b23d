package dev.sinter.spark.result;

import dev.sinter.execution.ResultCursor;
import dev.sinter.expression.Expression;
import dev.sinter.plan.Filter;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Range;
import dev.sinter.spark.convert.FromSpark;
import dev.sinter.spark.query.SparkQuery;
import dev.sinter.vector.ColumnarBatch;
import java.lang.ref.Cleaner;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.CollectLimitExec;
import org.apache.spark.sql.execution.LocalTableScanExec;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.TakeOrderedAndProjectExec;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** The rows of a query on Spark, as batches. Closing it closes the query. */
public final class SparkCursor implements ResultCursor {
    private static final Cleaner FORGOTTEN = Cleaner.create();
    private static final long SLICE_ROWS = 500_000;
    private static final long MOST_SLICES = 100_000;

    private final SparkQuery query;
    private final SparkReport report;
    private final ColumnarBatch batch;
    private final Cleaner.Cleanable closing;
    private Iterator<InternalRow> collected = Collections.emptyIterator();
    private @Nullable ChunkStream chunks;
    private UnsafeRow row = new UnsafeRow();
    private ByteBuffer chunk = ByteBuffer.allocate(0);
    private long toSkip;
    private long remaining = Long.MAX_VALUE;
    private volatile boolean closed;

    private SparkCursor(SparkQuery query) {
        this.query = query;
        report = SparkReport.of(query);
        batch = ColumnarBatch.of(Expression.typesOf(query.request().plan().output()), ColumnarBatch.ROWS);
        closing = FORGOTTEN.register(this, query::close);
    }

    /** Runs the blocking stages and the first partitions of the rows that {@code source} makes. */
    public static SparkCursor open(SparkQuery query, Supplier<Dataset<?>> source) {
        SparkCursor cursor = new SparkCursor(query);
        try {
            query.call(() -> {
                sliceRange(query);
                QueryExecution execution = source.get().queryExecution();
                return SQLExecution.withNewExecutionId(
                        execution, Option.apply("collect"), () -> cursor.start(execution));
            });
            return cursor;
        } catch (RuntimeException | Error e) {
            cursor.close();
            throw e;
        }
    }

    /** Spark gives a range one partition a core however long it is, and the first row would wait for all of one. */
    private static void sliceRange(SparkQuery query) {
        LogicalPlan node = query.request().plan();
        while ((node instanceof Project || node instanceof Filter)
                && node.subqueries().isEmpty()) {
            node = node.child(0);
        }
        long slices = node instanceof Range ? Math.min(MOST_SLICES, node.maxRows() / SLICE_ROWS) : 0;
        if (slices > query.spark().leafNodeDefaultParallelism()) {
            query.spark().conf().set("spark.sql.leafNodeDefaultParallelism", slices);
        }
    }

    private SparkPlan start(QueryExecution execution) {
        SparkPlan plan = execution.executedPlan();
        report.watch(plan);
        if (plan instanceof AdaptiveSparkPlanExec adaptive) {
            plan = adaptive.finalPhysicalPlan();
        }
        if (plan instanceof QueryStageExec stage && stage.nodeName().startsWith("Result")) {
            plan = stage.plan();
        }
        if (plan instanceof LocalTableScanExec || isSmallTop(plan)) {
            collected = Arrays.asList(plan.executeCollect()).iterator();
            return plan;
        }
        long mostRows = Long.MAX_VALUE;
        // Run as an RDD, this operator would read every partition, and lose their order in a shuffle.
        if (plan instanceof CollectLimitExec limit) {
            mostRows = limit.limit() < 0 ? Long.MAX_VALUE : limit.limit();
            toSkip = limit.offset();
            remaining = mostRows - toSkip;
            plan = limit.child();
        }
        row = new UnsafeRow(plan.output().size());
        chunks = new ChunkStream(query, plan.execute(), mostRows);
        return plan;
    }

    private static boolean isSmallTop(SparkPlan plan) {
        return plan instanceof TakeOrderedAndProjectExec top && top.limit() <= ColumnarBatch.ROWS;
    }

    @Override
    public @Nullable ColumnarBatch next() {
        if (closed) {
            return null;
        }
        query.context().cancellation().check();
        batch.clear();
        while (batch.size < ColumnarBatch.ROWS && collected.hasNext()) {
            FromSpark.append(collected.next(), batch);
        }
        // Rows that are here are handed over before the next job is waited for.
        while (batch.size == 0 && remaining > 0 && (chunk.hasRemaining() || nextChunk())) {
            unpack();
        }
        report.addRows(batch.size);
        if (batch.size == 0) {
            close();
            return null;
        }
        return batch;
    }

    private boolean nextChunk() {
        byte[] bytes = chunks == null ? null : chunks.next();
        if (chunks == null || bytes == null) {
            return false;
        }
        report.advanceTo(chunks.progress());
        chunk = ByteBuffer.wrap(bytes);
        return true;
    }

    private void unpack() {
        while (batch.size < ColumnarBatch.ROWS && remaining > 0 && chunk.hasRemaining()) {
            int size = (int) chunk.getLong();
            row.pointTo(chunk.array(), (long) Platform.BYTE_ARRAY_OFFSET + chunk.position(), size);
            chunk.position(chunk.position() + size);
            if (toSkip > 0) {
                toSkip--;
            } else {
                FromSpark.append(row, batch);
                remaining--;
            }
        }
    }

    @Override
    public void close() {
        closed = true;
        closing.clean();
    }
}
