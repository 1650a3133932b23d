package dev.sinter.spark.source;

import dev.sinter.files.SharedFiles;
import dev.sinter.files.access.DataFile;
import dev.sinter.query.QueryContext;
import dev.sinter.spark.convert.SparkTypes;
import dev.sinter.spark.convert.ToSpark;
import dev.sinter.spark.convert.VectorView;
import dev.sinter.spark.query.SparkQuery;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation$;
import org.apache.spark.sql.execution.datasources.PartitionDirectory;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** The files and partition values that Sinter has listed, for Spark's Parquet reader, which then lists nothing. */
final class ParquetFiles implements FileIndex {
    private static final Map<String, String> OPTIONS = Map.of(
            // No file with an older calendar comes here.
            "datetimeRebaseMode", "CORRECTED",
            "parquet.page.verify-checksum.enabled", "true",
            // Hadoop's usual file system trusts the .crc files that an earlier writer may have left.
            "fs.file.impl", RawLocalFileSystem.class.getName(),
            "fs.file.impl.disable.cache", "true");

    private final SharedFiles files;
    private final Schema table;
    private final SparkQuery query;
    private final int stored;

    ParquetFiles(SharedFiles files, Schema table, SparkQuery query) {
        this.files = files;
        this.table = table;
        this.query = query;
        this.stored = table.size() - files.partitionOrdinals().size();
    }

    /** Whether Spark's reader gives the same rows as Sinter's. */
    static boolean suit(SharedFiles files, Schema table, QueryContext context) {
        int stored = table.size() - files.partitionOrdinals().size();
        for (int i = 0; i < table.size(); i++) {
            Field column = table.field(i);
            boolean placed = i < stored
                    ? column.name().equals(files.schema().field(i).name())
                    : files.partitionOrdinals().get(i - stored) == i;
            if (!placed || !VectorView.shows(column.type())) {
                return false;
            }
        }
        for (SharedFiles.Member member : files.members()) {
            // Hadoop reads a path as text, which an executor's locale must spell, and undoes ".." without regard to
            // links.
            var path = member.file().path();
            if (!StandardCharsets.US_ASCII.newEncoder().canEncode(path.toString()) || !path.equals(path.normalize())) {
                return false;
            }
        }
        return stored > 0 && files.isOrdinaryParquet(context);
    }

    LogicalRelation relation() {
        files.check(query.context());
        HadoopFsRelation relation = new HadoopFsRelation(
                this,
                partitionSchema(),
                SparkTypes.toSpark(table.fields().subList(0, stored)),
                Option.empty(),
                new CheckedParquet(true),
                scala.collection.immutable.Map.from(CollectionConverters.asScala(OPTIONS)),
                query.spark());
        return LogicalRelation$.MODULE$.apply(relation, false);
    }

    /** Spark does not test the partition filters again. */
    @Override
    public Seq<PartitionDirectory> listFiles(Seq<Expression> partitionFilters, Seq<Expression> dataFilters) {
        SharedFiles kept = files;
        for (Expression condition : CollectionConverters.asJava(partitionFilters)) {
            kept = PushedConditions.prune(kept, condition, table);
        }
        List<PartitionDirectory> listed = new ArrayList<>();
        for (SharedFiles.Member member : kept.members()) {
            @Nullable Object[] values = new Object[member.partition().size()];
            Arrays.setAll(
                    values,
                    i -> ToSpark.value(
                            member.partition().get(i), table.field(stored + i).type()));
            DataFile file = member.file();
            FileStatus status =
                    new FileStatus(file.size(), false, 1, 0, file.modified().toMillis(), pathOf(member));
            listed.add(PartitionDirectory.apply(new GenericInternalRow(values), new FileStatus[] {status}));
        }
        return CollectionConverters.asScala(listed).toSeq();
    }

    private static Path pathOf(SharedFiles.Member member) {
        return new Path(member.file().path().toUri());
    }

    @Override
    public Seq<Path> rootPaths() {
        return CollectionConverters.asScala(
                        files.members().stream().map(ParquetFiles::pathOf).toList())
                .toSeq();
    }

    @Override
    public String[] inputFiles() {
        return files.members().stream()
                .map(member -> pathOf(member).toUri().toString())
                .toArray(String[]::new);
    }

    @Override
    public void refresh() {}

    @Override
    public long sizeInBytes() {
        return files.members().stream()
                .mapToLong(member -> member.file().size())
                .sum();
    }

    @Override
    public StructType partitionSchema() {
        return SparkTypes.toSpark(table.fields().subList(stored, table.size()));
    }
}
