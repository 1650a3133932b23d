package dev.sinter.spark.source;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.files.FileSlice;
import dev.sinter.files.SharedFiles;
import dev.sinter.files.SliceReader;
import dev.sinter.query.QueryContext;
import dev.sinter.spark.query.SparkQuery;
import dev.sinter.table.BatchSource;
import dev.sinter.table.ScanFilter;
import dev.sinter.types.Schema;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.internal.SQLConf;

/**
 * Files as a relation that the executors read. Ordinary Parquet goes to Spark's reader. Everything else goes to
 * Sinter's, since Spark's readers have other options, and turn some faults into NULLs.
 */
final class FileRelations {
    private final SharedFiles files;
    private final Schema table;
    private final SparkQuery query;
    private final List<Attribute> output = new ArrayList<>();

    /** Spark computes a part of a plan once only if its scans are the same. */
    private final Map<List<?>, VectorScan> scans = new HashMap<>();

    private FileRelations(SharedFiles files, Schema table, SparkQuery query) {
        this.files = files;
        this.table = table;
        this.query = query;
        table.fields().forEach(field -> output.add(new Attribute(field.name(), field.type())));
    }

    /** {@code table} has the files' columns under names that differ. */
    static org.apache.spark.sql.catalyst.plans.logical.LogicalPlan of(
            SharedFiles files, Schema table, SparkQuery query) {
        if (ParquetFiles.suit(files, table, query.context())) {
            return new ParquetFiles(files, table, query).relation();
        }
        return new SinterTable(files.describe(), table, new FileRelations(files, table, query)::scan).relation();
    }

    private synchronized VectorScan scan(
            List<Integer> ordinals, List<org.apache.spark.sql.catalyst.expressions.Expression> offered) {
        SharedFiles kept = files;
        for (var condition : offered) {
            kept = pruned(kept, condition);
        }
        List<Bounds> bounds = new ArrayList<>();
        for (Expression condition : PushedConditions.simple(offered, table, output)) {
            if (condition instanceof Comparison comparison) {
                addBounds(comparison, bounds);
            }
        }
        SharedFiles read = kept;
        List<?> key =
                List.of(read.members().stream().map(SharedFiles.Member::file).toList(), ordinals, bounds);
        return scans.computeIfAbsent(key, absent -> plan(read, ordinals, bounds));
    }

    /** A condition that fails here may be guarded by another, so it is left to the rows. */
    private SharedFiles pruned(SharedFiles some, org.apache.spark.sql.catalyst.expressions.Expression condition) {
        try {
            return PushedConditions.prune(some, condition, table);
        } catch (RuntimeException failed) {
            return some;
        }
    }

    private void addBounds(Comparison comparison, List<Bounds> bounds) {
        Literal constant = (Literal) comparison.right();
        Comparison.Operator operator = comparison.operator();
        if (constant.type().layout().isInteger() && !constant.isNull()) {
            long value = constant.value().low;
            bounds.add(new Bounds(
                    output.indexOf(comparison.left()),
                    operator.holds(-1) ? Long.MIN_VALUE : value,
                    operator.holds(1) ? Long.MAX_VALUE : value));
        }
    }

    /** Sizes the tasks by Spark's settings and its rule for files, but keeps the files in their order. */
    private VectorScan plan(SharedFiles read, List<Integer> ordinals, List<Bounds> bounds) {
        SQLConf conf = query.spark().sessionState().conf();
        List<SharedFiles.Member> members = read.members();
        long bytes = members.stream().mapToLong(member -> member.file().size()).sum();
        long opening = conf.filesOpenCostInBytes();
        long share = (bytes + opening * members.size()) / query.spark().leafNodeDefaultParallelism();
        long taskBytes = Math.max(1, Math.min(conf.filesMaxPartitionBytes(), Math.max(opening, share)));

        SliceReader reader = read.reader();
        List<Task> tasks = new ArrayList<>();
        List<FileSlice> slices = new ArrayList<>();
        long filled = 0;
        for (FileSlice slice : read.slices(ordinals, taskBytes, query.context())) {
            if (!slices.isEmpty() && filled + slice.bytes() > taskBytes) {
                tasks.add(new Task(reader, List.copyOf(slices), ordinals, bounds));
                slices.clear();
                filled = 0;
            }
            slices.add(slice);
            filled += slice.bytes() + opening;
        }
        tasks.add(new Task(reader, slices, ordinals, bounds));
        String description = "Read by Sinter on the executors, Files: " + members.size() + " of "
                + files.members().size();
        return new VectorScan(description, table, ordinals, bytes, tasks);
    }

    /** The stored integers, both ends included, outside which a column's rows are not needed. */
    private record Bounds(int ordinal, long min, long max) implements Serializable {}

    private record Task(SliceReader reader, List<FileSlice> slices, List<Integer> ordinals, List<Bounds> bounds)
            implements VectorTask {
        @Override
        public BatchSource open(Schema columns, QueryContext context) {
            List<ScanFilter> filters = new ArrayList<>();
            for (Bounds range : bounds) {
                filters.add(new ScanFilter.IntegerRange(range.ordinal, range.min, range.max));
            }
            return reader.read(slices, ordinals, filters, context);
        }
    }
}
