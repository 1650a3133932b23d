package dev.sinter.spark.write;

import dev.sinter.SinterException;
import dev.sinter.cast.ValueText;
import dev.sinter.command.RemoteWrite;
import dev.sinter.expression.Literal;
import dev.sinter.spark.query.SparkQuery;
import dev.sinter.spark.result.SparkReport;
import dev.sinter.storage.IfExists;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Observation;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.catalyst.expressions.Literal$;
import org.apache.spark.sql.execution.LogicalRDD;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.functions;
import scala.concurrent.Await;
import scala.concurrent.duration.Duration;

/** A write by Spark's own writers: to a table of its catalog, or to a file system that only it knows. */
public final class SparkWrites {
    private static final String ROWS = "rows";

    /** Spark's defaults would trim strings and drop microseconds. */
    private static final Map<String, String> CSV_DEFAULTS =
            Map.of("ignoreLeadingWhiteSpace", "false", "ignoreTrailingWhiteSpace", "false");

    private static final Map<String, String> TEXT_DEFAULTS = Map.of(
            "timestampFormat", "yyyy-MM-dd'T'HH:mm:ss.SSSSSSXXX",
            "timestampNTZFormat", "yyyy-MM-dd'T'HH:mm:ss.SSSSSS");

    private final SparkQuery query;
    private final RemoteWrite write;
    private final boolean replaces;

    private SparkWrites(SparkQuery query, RemoteWrite write) {
        this.query = query;
        this.write = write;
        replaces = write.ifExists() == IfExists.REPLACE || write.ifExists() == IfExists.REPLACE_WRITTEN;
    }

    /** Writes the rows that {@code source} makes, and counts them. */
    public static long run(SparkQuery query, Supplier<Dataset<Row>> source, RemoteWrite write) {
        SparkReport report = SparkReport.of(query);
        SparkWrites writes = new SparkWrites(query, write);
        long count = query.callToEnd(() -> writes.isSkipped() ? 0 : writes.write(source.get()));
        report.addRows(count);
        return count;
    }

    private boolean isSkipped() throws IOException {
        if (write.kind() != RemoteWrite.Kind.FILES) {
            // The private session has no such view, and might take the name for a table's.
            if (write.target().size() == 1) {
                throw new SinterException("42809", table() + " is a temporary view of Spark's, and cannot be written");
            }
            return false;
        }
        if (write.ifExists() == IfExists.REPLACE) {
            throw SinterException.unsupported("overwriting " + write.target().get(0)
                    + ", where Spark would delete the old files before it has written the new; write to a new path");
        }
        Path path = new Path(write.target().get(0));
        return write.ifExists() == IfExists.SKIP
                && path.getFileSystem(query.spark().sessionState().newHadoopConf())
                        .exists(path);
    }

    private long write(Dataset<Row> rows) throws InterruptedException, TimeoutException {
        String mode = write.ifExists() == IfExists.REPLACE_WRITTEN ? "dynamic" : "static";
        query.spark().conf().set("spark.sql.sources.partitionOverwriteMode", mode);
        query.spark().conf().set("hive.exec.dynamic.partition.mode", "nonstrict");
        Observation counted = new Observation();
        Dataset<Row> observed = (replaces ? computed(rows) : rows)
                .observe(counted, functions.count(functions.lit(1)).as(ROWS));
        if (write.kind() == RemoteWrite.Kind.FILES) {
            writer(observed).save(write.target().get(0));
        } else {
            writeTable(observed);
        }
        Row metrics = Await.result(counted.future(), Duration.create(1, TimeUnit.MINUTES));
        // Spark measures nothing in a query that it has proven to be empty.
        return metrics.size() == 0 ? 0 : metrics.getLong(0);
    }

    /**
     * Spark deletes a table's files before it runs the query. So the query runs first, into the executors' storage,
     * and what remains is then put beyond the reach of a cancellation.
     */
    private Dataset<Row> computed(Dataset<Row> rows) {
        Dataset<Row> stored = rows.localCheckpoint(false);
        RDD<?> blocks = ((LogicalRDD) stored.queryExecution().analyzed()).rdd();
        query.onClose(() -> blocks.unpersist(false));
        SQLExecution.withSQLConfPropagated(query.spark(), blocks::count);
        query.context().cancellation().check();
        query.spark().sparkContext().clearJobGroup();
        return stored;
    }

    private void writeTable(Dataset<Row> rows) {
        // The private session may remember the table from an earlier write.
        query.spark().sessionState().catalog().invalidateAllCachedTables();
        if (write.kind() == RemoteWrite.Kind.TABLE) {
            writer(rows).saveAsTable(table());
        } else {
            insert(rows);
        }
        query.application().catalog().refreshTable(table());
    }

    private void insert(Dataset<Row> rows) {
        StringJoiner columns = new StringJoiner(", ");
        for (String column : rows.columns()) {
            if (!write.fixed().containsKey(column)) {
                columns.add(quoted(column));
            }
        }
        StringJoiner partition = new StringJoiner(", ", " PARTITION (", ")").setEmptyValue("");
        for (String column :
                write.fixed().isEmpty() ? List.<String>of() : write.source().partitionColumns()) {
            Literal value = write.fixed().get(column);
            partition.add(quoted(column) + (value == null ? "" : " = " + text(value)));
        }
        String view = query.registerView("the inserted rows", rows);
        query.spark()
                .sql("INSERT " + (replaces ? "OVERWRITE " : "INTO ") + table() + partition + " SELECT " + columns
                        + " FROM " + view);
    }

    /** Spark keeps a partition's value as text, which it casts to the column's type. */
    private String text(Literal value) {
        if (value.isNull()) {
            return "NULL";
        }
        String text = ValueText.of(
                value.value(), value.type(), query.context().settings().timeZone());
        return Literal$.MODULE$.apply(text).sql();
    }

    private DataFrameWriter<Row> writer(Dataset<Row> rows) {
        String format = Objects.requireNonNullElse(write.source().format(), "parquet");
        Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        if (write.kind() == RemoteWrite.Kind.FILES && !format.equals("parquet")) {
            options.putAll(TEXT_DEFAULTS);
            options.putAll(format.equals("csv") ? CSV_DEFAULTS : Map.of());
        }
        options.putAll(write.source().options());
        SaveMode mode = switch (write.ifExists()) {
            case FAIL, FILL -> SaveMode.ErrorIfExists;
            case SKIP -> SaveMode.Ignore;
            case APPEND -> SaveMode.Append;
            case REPLACE, REPLACE_WRITTEN -> SaveMode.Overwrite;
        };
        DataFrameWriter<Row> writer =
                rows.write().format(format).options(options).mode(mode);
        List<String> partitions = write.source().partitionColumns();
        return partitions.isEmpty() ? writer : writer.partitionBy(partitions.toArray(new String[0]));
    }

    private String table() {
        return write.target().stream().map(SparkWrites::quoted).collect(Collectors.joining("."));
    }

    private static String quoted(String name) {
        return "`" + name.replace("`", "``") + "`";
    }
}
