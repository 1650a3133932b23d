package dev.sinter.spark.source;

import dev.sinter.files.parquet.metadata.WriterVersion;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.ParquetInputFormat;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFooterReader;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.SerializableConfiguration;
import scala.Function1;
import scala.collection.Iterator;
import scala.reflect.ClassTag;

/**
 * Decides what Spark's Parquet reader may skip for a filter. Left alone, it believes all that a file says of itself.
 * Here it uses only what Sinter's reader does, the statistics of row groups, and those only in a file where they are
 * sound. Spark tests the rows that it reads in any case.
 */
final class ParquetPushdown {
    private static final List<String> UNUSED = List.of(
            ParquetInputFormat.COLUMN_INDEX_FILTERING_ENABLED,
            ParquetInputFormat.BLOOM_FILTERING_ENABLED,
            ParquetInputFormat.DICTIONARY_FILTERING_ENABLED);

    private ParquetPushdown() {}

    /** {@code readers} makes Spark's reader for some filters, with {@code configuration}, which this changes first. */
    static Function1<PartitionedFile, Iterator<InternalRow>> reader(
            SparkSession session,
            StructType stored,
            List<Filter> filters,
            Configuration configuration,
            Function<List<Filter>, Function1<PartitionedFile, Iterator<InternalRow>>> readers) {
        UNUSED.forEach(key -> configuration.setBoolean(key, false));
        List<Filter> pushed = new ArrayList<>(filters);
        pushed.removeIf(filter -> testsFloats(filter, stored));
        var unfiltered = readers.apply(List.of());
        if (pushed.isEmpty()) {
            return unfiltered;
        }
        Set<String> columns = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (Filter filter : pushed) {
            for (String[] name : filter.v2references()) {
                columns.add(String.join(".", name));
            }
        }
        Broadcast<SerializableConfiguration> shared = session.sparkContext()
                .broadcast(
                        new SerializableConfiguration(configuration), ClassTag.apply(SerializableConfiguration.class));
        return new Choice(readers.apply(pushed), unfiltered, columns, shared);
    }

    /** Bounds may leave NaN out, and tell the two zeros apart. */
    private static boolean testsFloats(Filter filter, StructType stored) {
        for (String[] name : filter.v2references()) {
            if (isFloat(stored, List.of(name))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isFloat(DataType type, List<String> path) {
        if (path.isEmpty() || !(type instanceof StructType struct)) {
            return type.equals(DataTypes.FloatType) || type.equals(DataTypes.DoubleType);
        }
        for (StructField field : struct.fields()) {
            if (field.name().equalsIgnoreCase(path.get(0)) && isFloat(field.dataType(), path.subList(1, path.size()))) {
                return true;
            }
        }
        return false;
    }

    private record Choice(
            Function1<PartitionedFile, Iterator<InternalRow>> filtered,
            Function1<PartitionedFile, Iterator<InternalRow>> unfiltered,
            Set<String> columns,
            Broadcast<SerializableConfiguration> configuration)
            implements Function1<PartitionedFile, Iterator<InternalRow>>, Serializable {
        @Override
        public Iterator<InternalRow> apply(PartitionedFile file) {
            return (hasSoundStatistics(file) ? filtered : unfiltered).apply(file);
        }

        private boolean hasSoundStatistics(PartitionedFile file) {
            ParquetMetadata footer;
            try {
                footer = ParquetFooterReader.readFooter(
                        HadoopInputFile.fromPath(
                                file.toPath(), configuration.value().value()),
                        ParquetMetadataConverter.range(file.start(), file.start() + file.length()));
            } catch (IOException unreadable) {
                // Spark's reader meets the same fault, and knows what the options say to do about it.
                return false;
            }
            // Strings get the stricter test too, since Spark takes even a bound that was cut short for exact.
            boolean soundWriter = WriterVersion.of(
                            Objects.toString(footer.getFileMetaData().getCreatedBy(), ""))
                    .boundsDecimalBytes();
            for (BlockMetaData group : footer.getBlocks()) {
                for (ColumnChunkMetaData chunk : group.getColumns()) {
                    if (columns.contains(chunk.getPath().toDotString()) && !isSound(chunk, soundWriter)) {
                        return false;
                    }
                }
            }
            return true;
        }
    }

    private static boolean isSound(ColumnChunkMetaData chunk, boolean soundWriter) {
        Statistics<?> statistics = chunk.getStatistics();
        long nulls = statistics.getNumNulls();
        if (chunk.getPrimitiveType().isRepetition(Repetition.REQUIRED)
                && chunk.getPath().size() == 1
                && nulls > 0) {
            return false;
        }
        if (!statistics.hasNonNullValue()) {
            return nulls <= chunk.getValueCount();
        }
        boolean bytes = chunk.getPrimitiveType().getPrimitiveTypeName().javaType == Binary.class;
        return nulls < chunk.getValueCount() && isOrdered(statistics) && (soundWriter || !bytes);
    }

    private static <T extends Comparable<T>> boolean isOrdered(Statistics<T> statistics) {
        return statistics.compareMinToValue(statistics.genericGetMax()) <= 0;
    }
}
