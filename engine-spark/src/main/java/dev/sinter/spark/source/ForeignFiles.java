package dev.sinter.spark.source;

import dev.sinter.SinterException;
import dev.sinter.context.Settings;
import dev.sinter.source.RemoteTable;
import dev.sinter.source.TableSource;
import dev.sinter.spark.convert.SparkTypes;
import dev.sinter.spark.query.SparkQuery;
import dev.sinter.types.Schema;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.DataFrameReader;
import org.jspecify.annotations.Nullable;

/** Files on a file system that only Spark knows, which it lists and reads itself for each query. */
public record ForeignFiles(String format, List<String> uris, Map<String, String> options, Schema schema)
        implements RemoteTable {
    /** Has Spark infer the columns, unless they are given. Use it inside {@link SparkQuery#call}. */
    public static ForeignFiles open(
            SparkQuery query, String format, List<String> uris, Map<String, String> given, @Nullable Schema schema) {
        checkAllowed(query.context().settings());
        Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        options.putAll(given);
        // Spark's own defaults would lose malformed rows, and the columns that the first file lacks.
        options.putIfAbsent("mode", "FAILFAST");
        options.putIfAbsent("mergeSchema", "true");
        options.putIfAbsent("timeZone", query.context().settings().timeZone().getId());
        DataFrameReader reader = query.spark().read().format(format).options(options);
        if (schema != null) {
            reader = reader.schema(SparkTypes.toSpark(schema.fields()));
        }
        Schema found = SparkTypes.toSchema(
                reader.load(uris.toArray(new String[0])).schema().asNullable());
        return new ForeignFiles(format, List.copyOf(uris), Map.copyOf(options), found);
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

    Dataset<Row> rows(SparkQuery query) {
        checkAllowed(query.context().settings());
        var columns = SparkTypes.toSpark(schema.fields());
        Dataset<Row> rows = query.spark()
                .read()
                .format(format)
                .options(options)
                .schema(columns)
                .load(uris.toArray(new String[0]));
        if (!rows.schema().asNullable().equals(columns)) {
            throw new SinterException(
                    "51024", uris.get(0) + " now has other partition columns; make the view or DataFrame again");
        }
        return rows;
    }

    @Override
    public TableSource snapshot() {
        throw SinterException.unsupported("reading " + uris.get(0) + " outside Spark");
    }
}
