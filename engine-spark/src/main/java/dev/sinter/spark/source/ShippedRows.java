package dev.sinter.spark.source;

import dev.sinter.SinterException;
import dev.sinter.context.Settings;
import dev.sinter.execution.ResultCursor;
import dev.sinter.expression.Expression;
import dev.sinter.plan.Filter;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Scan;
import dev.sinter.query.QueryContext;
import dev.sinter.spark.query.SparkQuery;
import dev.sinter.table.BatchSource;
import dev.sinter.text.Names;
import dev.sinter.types.Schema;
import dev.sinter.vector.ColumnarBatch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/**
 * The rows that one query takes from the application's memory to the executors. They are gathered while Spark
 * optimizes the query, when it knows which are needed and has started no job.
 */
final class ShippedRows {
    /** Each chunk is a broadcast of its own, which only the task that reads it fetches. */
    private static final int CHUNK_BYTES = 4 << 20;

    /** A chunk up to this size travels inside its task. */
    private static final int INLINE_BYTES = 64 << 10;

    private final SparkQuery query;
    private final boolean runs;
    private final Map<List<?>, VectorScan> scans = new HashMap<>();
    private final Queue<Broadcast<byte[]>> broadcasts = new ConcurrentLinkedQueue<>();
    private long shippedBytes;

    ShippedRows(SparkQuery query, boolean runs) {
        this.query = query;
        this.runs = runs;
        query.onClose(() -> broadcasts.forEach(Broadcast::destroy));
    }

    /** Some columns of a plan that runs here, without the rows that a simple condition rules out. */
    synchronized VectorScan scan(
            String name,
            LogicalPlan rows,
            Schema table,
            List<Integer> ordinals,
            List<org.apache.spark.sql.catalyst.expressions.Expression> offered) {
        List<Expression> conditions = PushedConditions.simple(offered, table, rows.output());
        LogicalPlan needed =
                new Project(ordinals.stream().map(rows.output()::get).toList(), Filter.of(conditions, rows));
        return scans.computeIfAbsent(List.of(rows, ordinals, conditions), key -> {
            long before = shippedBytes;
            List<Chunk> chunks = runs ? pack(name, needed) : List.of();
            long bytes = runs ? shippedBytes - before : estimate(rows, needed);
            return new VectorScan("Shipped from the application", table, ordinals, bytes, chunks);
        });
    }

    private static long estimate(LogicalPlan rows, LogicalPlan needed) {
        LogicalPlan leaf = rows instanceof Project ? rows.child(0) : rows;
        long count = leaf instanceof Scan scan ? scan.source().rowCount() : leaf.maxRows();
        return Math.min(count, Integer.MAX_VALUE) * Long.BYTES * needed.output().size();
    }

    private List<Chunk> pack(String name, LogicalPlan needed) {
        List<Chunk> chunks = new ArrayList<>();
        BatchPacker packer = new BatchPacker(Expression.typesOf(needed.output()));
        try (ResultCursor cursor = query.request().local().apply(needed)) {
            for (ColumnarBatch batch = cursor.next(); batch != null; batch = cursor.next()) {
                query.context().cancellation().check();
                for (int from = 0; from < batch.size; from += ColumnarBatch.ROWS) {
                    packer.add(batch, from, Math.min(ColumnarBatch.ROWS, batch.size - from));
                    checkLimit(name, packer.bytes());
                    if (packer.bytes() >= CHUNK_BYTES) {
                        chunks.add(chunk(name, packer.take()));
                    }
                }
            }
        }
        // Even a table without rows has a task, as Spark expects of a source whose rows are aggregated or written.
        chunks.add(chunk(name, packer.take()));
        return chunks;
    }

    private Chunk chunk(String name, byte[] packed) {
        checkLimit(name, packed.length);
        shippedBytes += packed.length;
        if (packed.length <= INLINE_BYTES) {
            return new Chunk(packed, null);
        }
        Broadcast<byte[]> broadcast =
                JavaSparkContext.fromSparkContext(query.spark().sparkContext()).broadcast(packed);
        broadcasts.add(broadcast);
        return new Chunk(new byte[0], broadcast);
    }

    private void checkLimit(String name, long pending) {
        Settings settings = query.context().settings();
        if (shippedBytes + pending > settings.shippingLimit()) {
            throw SinterException.unsupported(
                    "sending " + Names.quote(name) + " to Spark, since the rows that the query"
                            + " takes from memory exceed the shipping_limit of " + settings.get("shipping_limit")
                            + "; raise that setting, or write the rows to files that the executors can read");
        }
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record Chunk(byte[] inline, @Nullable Broadcast<byte[]> broadcast) implements VectorTask {
        @Override
        public BatchSource open(Schema columns, QueryContext context) {
            return new PackedBatches(broadcast == null ? inline : broadcast.value(), columns.types());
        }
    }
}
