package dev.sinter.spark.source;

import dev.sinter.SinterException;
import dev.sinter.files.access.DataFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructType;
import scala.Function1;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;
import scala.collection.immutable.Map;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Spark's Parquet reader, made to skip rows only on {@link ParquetPushdown sound evidence}. */
final class CheckedParquet extends ParquetFileFormat {
    private static final long serialVersionUID = 1;

    /** Whether Sinter listed the files. Then one that is corrupt or changes fails as it does in Sinter's reader. */
    private final boolean listed;

    CheckedParquet(boolean listed) {
        this.listed = listed;
    }

    @Override
    public Function1<PartitionedFile, Iterator<InternalRow>> buildReaderWithPartitionValues(
            SparkSession session,
            StructType stored,
            StructType partitions,
            StructType needed,
            Seq<Filter> filters,
            Map<String, String> options,
            Configuration configuration) {
        Function1<PartitionedFile, Iterator<InternalRow>> reader = ParquetPushdown.reader(
                session,
                stored,
                CollectionConverters.asJava(filters),
                configuration,
                pushed -> super.buildReaderWithPartitionValues(
                        session,
                        stored,
                        partitions,
                        needed,
                        CollectionConverters.asScala(pushed).toSeq(),
                        options,
                        configuration));
        return listed ? new Opener(reader) : reader;
    }

    private record Opener(Function1<PartitionedFile, Iterator<InternalRow>> reader)
            implements Function1<PartitionedFile, Iterator<InternalRow>>, Serializable {
        @Override
        public Iterator<InternalRow> apply(PartitionedFile file) {
            checkUnchanged(file);
            try {
                return new Rows<>(file, reader.apply(file));
            } catch (Exception e) {
                throw failure(file, e);
            }
        }
    }

    /** It is generic because Spark passes whole batches off as rows. */
    private static final class Rows<T> extends AbstractIterator<T> implements Closeable {
        private final PartitionedFile file;
        private final Iterator<T> rows;

        Rows(PartitionedFile file, Iterator<T> rows) {
            this.file = file;
            this.rows = rows;
        }

        @Override
        public boolean hasNext() {
            try {
                if (rows.hasNext()) {
                    return true;
                }
            } catch (Exception e) {
                throw failure(file, e);
            }
            checkUnchanged(file);
            return false;
        }

        @Override
        public T next() {
            return rows.next();
        }

        @Override
        public void close() throws IOException {
            if (rows instanceof Closeable open) {
                open.close();
            }
        }
    }

    private static void checkUnchanged(PartitionedFile file) {
        DataFile now = DataFile.of(Path.of(file.filePath().toUri()));
        if (now.size() != file.fileSize() || now.modified().toMillis() != file.modificationTime()) {
            throw new SinterException(
                    "58030", "Cannot read " + now.path() + ": it changed while the query was running");
        }
    }

    private static SinterException failure(PartitionedFile file, Exception cause) {
        checkUnchanged(file);
        return new SinterException(
                "22000", "Cannot read " + Path.of(file.filePath().toUri()) + ": " + cause, cause);
    }
}
