package dev.sinter.spark.source;

import dev.sinter.SinterException;
import dev.sinter.context.Settings;
import dev.sinter.spark.commit.Recovery;
import dev.sinter.spark.convert.SparkTypes;
import dev.sinter.spark.query.SparkErrors;
import dev.sinter.spark.query.SparkQuery;
import dev.sinter.table.Table;
import dev.sinter.table.TableSource;
import dev.sinter.types.Schema;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.DataFrameReader;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/** Files on a file system that only Spark knows, which it lists and reads itself for each query. */
public record ForeignFiles(String format, List<String> uris, Map<String, String> options, Schema schema)
        implements Table {
    private static final String DELTA = "delta";

    /** The formats whose logs say which files count, and what marks their folders. */
    private static final Map<String, String> TABLE_FORMATS =
            Map.of("Delta Lake", "_delta_log", "Hudi", ".hoodie", "Iceberg", "metadata/*.metadata.json");

    /** Has Spark infer the columns, unless they are given. Use it inside {@link SparkQuery#call}. */
    public static ForeignFiles open(
            SparkQuery query, String format, List<String> uris, Map<String, String> given, @Nullable Schema schema) {
        checkAllowed(query.context().settings());
        Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        options.putAll(given);
        if (!format.equals(DELTA)) {
            // Spark's own defaults would lose malformed rows, and the columns that the first file lacks.
            options.putIfAbsent("mode", "FAILFAST");
            options.putIfAbsent("mergeSchema", "true");
            options.putIfAbsent(
                    "timeZone", query.context().settings().timeZone().getId());
        } else if (!query.hasDelta()) {
            throw SinterException.unsupported("reading the Delta table at " + uris.get(0)
                    + ", which only Spark can reach, while its session lacks Delta Lake's extension");
        }
        prepare(query, format, uris, options);
        DataFrameReader reader = query.spark().read().format(format).options(options);
        if (schema != null) {
            reader = reader.schema(SparkTypes.toSpark(schema.fields()));
        }
        Schema found = SparkTypes.toSchema(
                reader.load(uris.toArray(new String[0])).schema().asNullable());
        return new ForeignFiles(format, List.copyOf(uris), Map.copyOf(options), found);
    }

    /** Sees to it that the files in the folders are the rows. Spark itself heeds the log of a streaming query. */
    private static void prepare(SparkQuery query, String format, List<String> uris, Map<String, String> options) {
        if (format.equals(DELTA)) {
            return;
        }
        Configuration configuration = query.spark()
                .sessionState()
                .newHadoopConfWithOptions(scala.collection.immutable.Map.from(CollectionConverters.asScala(options)));
        SparkErrors.guard(query.spark(), () -> {
            Set<Path> seen = new HashSet<>();
            for (String uri : uris) {
                Path path = new Path(uri);
                FileSystem files = path.getFileSystem(configuration);
                FileStatus[] matches = files.globStatus(path);
                for (FileStatus match : matches == null ? new FileStatus[0] : matches) {
                    Path folder = match.getPath();
                    // A partition belongs to the table above it.
                    while (folder.getName().contains("=")) {
                        folder = folder.getParent();
                    }
                    if (match.isDirectory() && seen.add(folder)) {
                        refuseTableFormats(files, folder, format);
                        Recovery.settle(folder, configuration);
                    }
                }
            }
            return uris;
        });
    }

    private static void refuseTableFormats(FileSystem files, Path folder, String format) throws IOException {
        for (Map.Entry<String, String> mark : TABLE_FORMATS.entrySet()) {
            String escaped = folder.toUri().getPath().replaceAll("[\\\\*?\\[\\]{}]", "\\\\$0");
            FileStatus[] found = files.globStatus(new Path(escaped + "/" + mark.getValue()));
            if (found != null && found.length > 0) {
                throw SinterException.unsupported(
                        "reading the " + mark.getKey() + " table at " + folder + " as plain " + format
                                + " files, which include removed rows; name its format, or read it as a table of Spark's catalog");
            }
        }
    }

    private static void checkAllowed(Settings reader) {
        if (reader.restrictions().folders() != null) {
            throw new SinterException("42501", "File access is restricted to folders of the default file system");
        }
    }

    @Override
    public void checkAccess(Settings reader) {
        checkAllowed(reader);
    }

    @Override
    public boolean isReadableHere() {
        return false;
    }

    Dataset<Row> rows(SparkQuery query) {
        checkAllowed(query.context().settings());
        prepare(query, format, uris, options);
        var columns = SparkTypes.toSpark(schema.fields());
        DataFrameReader reader = query.spark().read().format(format).options(options);
        // Delta Lake takes the columns from its log alone.
        Dataset<Row> rows = (format.equals(DELTA) ? reader : reader.schema(columns)).load(uris.toArray(new String[0]));
        if (!rows.schema().asNullable().equals(columns)) {
            throw new SinterException(
                    "51024", uris.get(0) + " now has other columns; make the view or DataFrame again");
        }
        return rows;
    }

    @Override
    public TableSource snapshot() {
        throw SinterException.unsupported("reading " + uris.get(0) + " outside Spark");
    }
}
