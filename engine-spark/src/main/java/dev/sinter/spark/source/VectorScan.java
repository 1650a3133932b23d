package dev.sinter.spark.source;

import dev.sinter.spark.convert.SparkTypes;
import dev.sinter.spark.convert.VectorView;
import dev.sinter.types.Schema;
import java.util.List;
import java.util.OptionalLong;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.SupportsReportStatistics;

/** A scan whose tasks each give batches of Sinter's vectors. The tasks in their order give the rows in theirs. */
final class VectorScan implements SupportsReportStatistics, Batch {
    private final String description;
    private final Schema columns;
    private final long bytes;
    private final List<? extends VectorTask> tasks;

    /** {@code bytes} is an estimate, by which Spark chooses its joins. */
    VectorScan(String description, Schema table, List<Integer> ordinals, long bytes, List<? extends VectorTask> tasks) {
        this.description = description;
        this.columns = new Schema(ordinals.stream().map(table::field).toList());
        this.bytes = bytes;
        this.tasks = tasks;
    }

    @Override
    public org.apache.spark.sql.types.StructType readSchema() {
        return SparkTypes.toSpark(columns.fields());
    }

    @Override
    public String description() {
        return description;
    }

    @Override
    public ColumnarSupportMode columnarSupportMode() {
        return columns.types().stream().allMatch(VectorView::shows)
                ? ColumnarSupportMode.SUPPORTED
                : ColumnarSupportMode.UNSUPPORTED;
    }

    @Override
    public Statistics estimateStatistics() {
        return new Statistics() {
            @Override
            public OptionalLong sizeInBytes() {
                return OptionalLong.of(Math.max(1, bytes));
            }

            @Override
            public OptionalLong numRows() {
                return OptionalLong.empty();
            }
        };
    }

    @Override
    public Batch toBatch() {
        return this;
    }

    @Override
    public InputPartition[] planInputPartitions() {
        return tasks.toArray(new InputPartition[0]);
    }

    @Override
    public PartitionReaderFactory createReaderFactory() {
        return new VectorReaders(columns);
    }
}
