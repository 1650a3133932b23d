package dev.sinter.spark.write;

import dev.sinter.context.Settings;
import dev.sinter.query.QueryContext;
import dev.sinter.spark.convert.FromSpark;
import dev.sinter.spark.query.SparkQuery;
import dev.sinter.spark.result.SparkReport;
import dev.sinter.table.WriteTask;
import dev.sinter.table.WrittenParts;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.ColumnarBatch;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import scala.Option;
import scala.collection.Iterator;
import scala.reflect.ClassTag;
import scala.runtime.AbstractFunction2;

/** Has each task write its partition into the write's staging folder. The driver commits, as it does locally. */
public final class FileWrites {
    private static final long LEAST_MEMORY_BYTES = 128L << 20;

    private FileWrites() {}

    /** Runs the rows that {@code source} makes, and gives what the one successful attempt at each partition wrote. */
    public static List<WrittenParts> run(SparkQuery query, Supplier<Dataset<?>> source, WriteTask writer) {
        SparkReport report = SparkReport.of(query);
        String[][] results = query.call(() -> {
            QueryExecution execution = source.get().queryExecution();
            return SQLExecution.withNewExecutionId(execution, Option.apply("save"), () -> {
                report.watch(execution.executedPlan());
                RDD<InternalRow> rows = execution.executedPlan().execute();
                ClassTag<String[]> tag = ClassTag.apply(String[].class);
                return (String[][]) rows.sparkContext().runJob(rows, new Task(writer), tag);
            });
        });
        List<WrittenParts> written = new ArrayList<>();
        for (String[] result : results) {
            List<String> files = List.of(result).subList(2, result.length);
            written.add(new WrittenParts(result[0], files, Long.parseLong(result[1])));
            report.addRows(Long.parseLong(result[1]));
        }
        return written;
    }

    /** Its result is the attempt, the number of rows and the files, as text that all of Spark's serializers take. */
    private static final class Task extends AbstractFunction2<TaskContext, Iterator<InternalRow>, String[]>
            implements Serializable {
        private static final long serialVersionUID = 1;

        private final WriteTask writer;

        Task(WriteTask writer) {
            this.writer = writer;
        }

        @Override
        public String[] apply(TaskContext task, Iterator<InternalRow> rows) {
            QueryContext context = QueryContext.serial(Settings.defaults().with("memory_limit", memoryShare() + "b"));
            try {
                WrittenParts parts = writer.write(new TaskRows(task, rows, writer.schema()), context);
                List<String> result = new ArrayList<>(List.of(parts.attempt(), Long.toString(parts.rows())));
                result.addAll(parts.files());
                return result.toArray(new String[0]);
            } finally {
                context.memory().close();
            }
        }
    }

    /** A task's share of the heap that Spark leaves to code like this, within which the writers size their buffers. */
    private static long memoryShare() {
        Runtime jvm = Runtime.getRuntime();
        int tasks = SparkEnv.get().conf().getInt("spark.executor.cores", jvm.availableProcessors());
        return Math.max(LEAST_MEMORY_BYTES, jvm.maxMemory() / 3 / tasks);
    }

    private record TaskRows(TaskContext task, Iterator<InternalRow> rows, Schema schema)
            implements Consumer<BatchSink> {
        private static final long BATCH_BYTES = 4 << 20;
        private static final int ROWS_BETWEEN_MEASURES = 16;

        @Override
        public void accept(BatchSink sink) {
            ColumnarBatch batch = ColumnarBatch.of(schema.types(), ColumnarBatch.ROWS);
            while (rows.hasNext()) {
                FromSpark.append(rows.next(), batch);
                boolean large = batch.size % ROWS_BETWEEN_MEASURES == 0 && batch.contentBytes() > BATCH_BYTES;
                if (large || batch.size == ColumnarBatch.ROWS) {
                    task.killTaskIfInterrupted();
                    sink.accept(0, batch);
                    batch.clear();
                }
            }
            if (batch.size > 0) {
                sink.accept(0, batch);
            }
        }
    }
}
