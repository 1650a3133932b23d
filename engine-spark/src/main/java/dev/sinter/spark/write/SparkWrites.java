package dev.sinter.spark.write;

import dev.sinter.SinterException;
import dev.sinter.command.RemoteWrite;
import dev.sinter.expression.Literal;
import dev.sinter.spark.commit.Folders;
import dev.sinter.spark.commit.Recovery;
import dev.sinter.spark.query.SparkQuery;
import dev.sinter.spark.result.SparkReport;
import dev.sinter.table.IfExists;
import dev.sinter.types.ops.ValueText;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Observation;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.expressions.Literal$;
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
    private final Supplier<Dataset<Row>> source;
    private final Observation counted = new Observation();

    private SparkWrites(SparkQuery query, Supplier<Dataset<Row>> source, RemoteWrite write) {
        this.query = query;
        this.source = source;
        this.write = write;
    }

    /** Writes the rows that {@code source} makes, and counts them. */
    public static long run(SparkQuery query, Supplier<Dataset<Row>> source, RemoteWrite write) {
        SparkReport report = SparkReport.of(query);
        SparkWrites writes = new SparkWrites(query, source, write);
        long count = query.callToEnd(() -> writes.isSkipped() ? 0 : writes.write());
        report.addRows(count);
        return count;
    }

    private boolean isSkipped() throws IOException {
        if (write.kind() != RemoteWrite.Kind.FILES) {
            // The private session has no such view, and might take the name for a table's.
            if (write.target().size() == 1
                    || query.spark()
                            .sessionState()
                            .catalog()
                            .isGlobalTempViewDB(write.target().get(0))) {
                throw new SinterException("42809", table() + " is a temporary view of Spark's, and cannot be written");
            }
            return false;
        }
        if (write.ifExists() == IfExists.REPLACE) {
            throw SinterException.unsupported("overwriting " + write.target().get(0)
                    + " whole, which only Spark can reach; write to a new path, or replace partitions dynamically");
        }
        Path path = new Path(write.target().get(0));
        return write.ifExists() == IfExists.SKIP
                && path.getFileSystem(query.spark().sessionState().newHadoopConf())
                        .exists(path);
    }

    private long write() throws IOException, InterruptedException, TimeoutException {
        String mode = write.ifExists() == IfExists.REPLACE_WRITTEN ? "dynamic" : "static";
        query.spark().conf().set("spark.sql.sources.partitionOverwriteMode", mode);
        query.spark().conf().set("hive.exec.dynamic.partition.mode", "nonstrict");
        if (write.kind() == RemoteWrite.Kind.FILES) {
            writeFiles(new Path(write.target().get(0)));
        } else {
            // The private session may remember the table from an earlier write.
            query.spark().sessionState().catalog().invalidateAllCachedTables();
            query.onClose(() -> query.application().catalog().refreshTable(table()));
            writeTable(new TargetTable(query.spark(), write.target()));
        }
        Row metrics = Await.result(counted.future(), Duration.create(1, TimeUnit.MINUTES));
        // Spark measures nothing in a query that it has proven to be empty.
        return metrics.size() == 0 ? 0 : metrics.getLong(0);
    }

    private boolean replaces() {
        return write.ifExists() == IfExists.REPLACE || write.ifExists() == IfExists.REPLACE_WRITTEN;
    }

    private Dataset<Row> rows() {
        return source.get().observe(counted, functions.count(functions.lit(1)).as(ROWS));
    }

    private void writeFiles(Path folder) throws IOException, InterruptedException {
        Configuration configuration = query.spark()
                .sessionState()
                .newHadoopConfWithOptions(StoredTables.map(write.source().options()));
        Recovery.settle(folder, configuration);
        if (!replaces()) {
            writer().save(write.target().get(0));
            return;
        }
        try (Overwrite overwrite = new Overwrite(query)) {
            Overwrite.Target target = overwrite.in(folder, folder.getFileSystem(configuration));
            Set<Path> known = Folders.dataFiles(target.files(), List.of(target.folder()));
            writer().mode(SaveMode.Append).save(target.staging().toString());
            Set<Path> written = new HashSet<>();
            target.stagedFiles().forEach(file -> written.add(target.placeOf(file.getParent())));
            overwrite.beginSwitch();
            target.move(written, known, target::placeOf);
            overwrite.commit();
        }
    }

    private void writeTable(TargetTable target) throws IOException, InterruptedException {
        if (write.kind() == RemoteWrite.Kind.INSERT) {
            CatalogTable stored = replaces() ? target.asFiles() : null;
            if (stored != null) {
                overwriteRows(stored);
                return;
            }
            if (replaces()) {
                target.requireAtomicOverwrite();
            }
            insert(replaces() ? "OVERWRITE " : "INTO ", table(), write.fixed());
        } else if (replaces() && target.canHoldFilesOf(format())) {
            try (Overwrite overwrite = new Overwrite(query)) {
                new ReplaceTable(query, target.identifier(), overwrite)
                        .run(write.source().options(), this::writer);
            }
        } else {
            if (replaces()) {
                target.requireAtomicReplacement();
            }
            writer().saveAsTable(table());
        }
    }

    private void overwriteRows(CatalogTable stored) throws IOException, InterruptedException {
        Map<String, String> fixed = new HashMap<>();
        write.fixed().forEach((column, value) -> fixed.put(column, value.isNull() ? "" : text(value)));
        // The rows hold the fixed values. With all of them named, Spark makes the partition even for no rows.
        Map<String, Literal> named =
                fixed.size() == write.source().partitionColumns().size() ? write.fixed() : Map.of();
        try (Overwrite overwrite = new Overwrite(query)) {
            new InsertOverwrite(query, stored, fixed, overwrite)
                    .run(write.ifExists() == IfExists.REPLACE_WRITTEN, twin -> insert("INTO ", twin, named));
        }
    }

    private void insert(String how, String table, Map<String, Literal> fixed) {
        Dataset<Row> rows = rows();
        StringJoiner columns = new StringJoiner(", ");
        for (String column : rows.columns()) {
            if (!fixed.containsKey(column)) {
                columns.add(quoted(column));
            }
        }
        StringJoiner partition = new StringJoiner(", ", " PARTITION (", ")").setEmptyValue("");
        for (String column :
                fixed.isEmpty() ? List.<String>of() : write.source().partitionColumns()) {
            Literal value = fixed.get(column);
            partition.add(quoted(column) + (value == null ? "" : " = " + sql(value)));
        }
        String view = query.registerView("the inserted rows", rows);
        query.spark().sql("INSERT " + how + table + partition + " SELECT " + columns + " FROM " + view);
    }

    private String sql(Literal value) {
        return value.isNull() ? "NULL" : Literal$.MODULE$.apply(text(value)).sql();
    }

    /** Spark keeps a partition's value as text, which it casts to the column's type. */
    private String text(Literal value) {
        return ValueText.of(
                value.value(), value.type(), query.context().settings().timeZone());
    }

    private String format() {
        return Objects.requireNonNullElse(write.source().format(), "parquet");
    }

    private DataFrameWriter<Row> writer() {
        String format = format();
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
                rows().write().format(format).options(options).mode(mode);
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
