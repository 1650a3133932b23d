package dev.sinter;

import dev.sinter.analysis.unresolved.UnresolvedRelation;
import dev.sinter.analysis.unresolved.UnresolvedVersion;
import dev.sinter.expression.Literal;
import dev.sinter.load.JdbcLoader;
import dev.sinter.parser.SqlParser;
import dev.sinter.plan.TableRelation;
import dev.sinter.table.Table;
import dev.sinter.table.TimeTravel;
import dev.sinter.text.Names;
import dev.sinter.types.ArrayType;
import dev.sinter.types.DataType;
import dev.sinter.types.MapType;
import dev.sinter.types.Schema;
import dev.sinter.types.StructField;
import dev.sinter.types.StructType;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Makes a DataFrame of rows that lie outside the session. Files are read afresh by each action. Rows from JDBC are read once, at the call, and kept in
 * memory. One thread at a time uses a reader.
 *
 * <pre>{@code
 * DataFrame sales = session.read().option("header", true).option("inferSchema", true).csv("sales/*.csv");
 * DataFrame orders = session.read()
 *         .format("jdbc")
 *         .option("url", "jdbc:postgresql:shop")
 *         .option("query", "SELECT id, amount FROM orders WHERE paid")
 *         .load();
 * }</pre>
 */
public final class DataFrameReader {
    private final Session session;
    private final Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private @Nullable String format;
    private @Nullable StructType schema;

    DataFrameReader(Session session) {
        this.session = session;
    }

    /** The format that {@link #load()} reads: {@code parquet}, the default, {@code csv}, {@code json}, {@code text}, {@code binaryFile} or {@code jdbc}. */
    public DataFrameReader format(String name) {
        format = dev.sinter.command.DataSource.formatNamed(name);
        return this;
    }

    /** Sets an option, whose key may be in any case. Null removes it. */
    public DataFrameReader option(String key, @Nullable String value) {
        options.remove(key);
        if (value != null) {
            options.put(key, value);
        }
        return this;
    }

    public DataFrameReader option(String key, boolean value) {
        return option(key, String.valueOf(value));
    }

    public DataFrameReader option(String key, long value) {
        return option(key, String.valueOf(value));
    }

    public DataFrameReader option(String key, double value) {
        return option(key, String.valueOf(value));
    }

    public DataFrameReader options(Map<String, String> more) {
        more.forEach(this::option);
        return this;
    }

    /** The columns, for a format that does not state its own. JDBC takes the option {@code customSchema} instead. */
    public DataFrameReader schema(StructType columns) {
        schema = columns;
        return this;
    }

    /** As {@link #schema(StructType)}, from text such as {@code id BIGINT, city STRING}. */
    public DataFrameReader schema(String columns) {
        return schema(StructType.fromDDL(columns));
    }

    /** Reads what the format and the options name. */
    public DataFrame load() {
        return "jdbc".equals(format) ? loaded(jdbcLoader(options).fromUrl()) : named(stated(), false);
    }

    /** Reads files, folders or globs in the format that {@link #format} names. */
    public DataFrame load(String... paths) {
        return named(stated(), false, paths);
    }

    /** As {@link #load(String...)}, on any file system. */
    public DataFrame load(Path first, Path... more) {
        return files(stated(), false, listed(first, more));
    }

    /** Reads files, folders or globs, and detects their format and all that no option states. */
    public DataFrame file(String... paths) {
        return named(format, true, paths);
    }

    /** As {@link #file(String...)}, on any file system. */
    public DataFrame file(Path first, Path... more) {
        return files(format, true, listed(first, more));
    }

    /** Reads CSV with Spark's defaults: no header, and every column a string. */
    public DataFrame csv(String... paths) {
        return named("csv", false, paths);
    }

    /** As {@link #csv(String...)}, on any file system. */
    public DataFrame csv(Path first, Path... more) {
        return files("csv", false, listed(first, more));
    }

    /** Reads JSON. */
    public DataFrame json(String... paths) {
        return named("json", false, paths);
    }

    /** As {@link #json(String...)}, on any file system. */
    public DataFrame json(Path first, Path... more) {
        return files("json", false, listed(first, more));
    }

    /** Reads Parquet. */
    public DataFrame parquet(String... paths) {
        return named("parquet", false, paths);
    }

    /** As {@link #parquet(String...)}, on any file system. */
    public DataFrame parquet(Path first, Path... more) {
        return files("parquet", false, listed(first, more));
    }

    /** Reads lines of text into the column {@code value}. */
    public DataFrame text(String... paths) {
        return named("text", false, paths);
    }

    /** As {@link #text(String...)}, on any file system. */
    public DataFrame text(Path first, Path... more) {
        return files("text", false, listed(first, more));
    }

    /** Reads lines of text as strings. */
    public Dataset<String> textFile(String... paths) {
        refuseSchema("textFile gives strings, and takes no schema");
        return text(paths).select("value").as(Encoders.STRING());
    }

    /** Not supported. */
    public DataFrame orc(String... paths) {
        return named("orc", false, paths);
    }

    /** Not supported. */
    public DataFrame xml(String... paths) {
        return named("xml", false, paths);
    }

    /** Parses each string as a JSON record, at the call, and keeps the rows in memory. */
    public DataFrame json(Dataset<String> records) {
        return lines("json", records);
    }

    /** Parses each string as a line of CSV, at the call, and keeps the rows in memory. */
    public DataFrame csv(Dataset<String> lines) {
        return lines("csv", lines);
    }

    private DataFrame lines(String name, Dataset<String> lines) {
        Iterator<String> texts = lines.collectAsList().iterator();
        Table table = session.state().read(files -> files.load(name, texts, options, columns()));
        return read(name, table);
    }

    private DataFrame named(@Nullable String name, boolean detect, String... paths) {
        Table table = session.state().read(files -> files.openNamed(name, List.of(paths), options, columns(), detect));
        return read(name, table);
    }

    private DataFrame files(@Nullable String name, boolean detect, List<Path> paths) {
        Table table = session.state().read(files -> files.open(name, paths, options, columns(), detect));
        return read(name, table);
    }

    private DataFrame read(@Nullable String name, Table table) {
        DataFrame rows = session.source(TableRelation.of(name == null ? "file" : name, table));
        return schema == null ? rows : ColumnMetadata.byName(rows, schema);
    }

    private String stated() {
        return format == null ? "parquet" : format;
    }

    /** As in Spark, any column of a file may be NULL. */
    private @Nullable Schema columns() {
        if (schema == null) {
            return null;
        }
        checkNames(schema);
        return schema.asNullable().toSchema();
    }

    /** Of two fields with one name, only one would get the file's values. */
    private static void checkNames(DataType type) {
        if (type instanceof StructType struct) {
            Set<String> seen = new HashSet<>();
            for (StructField field : struct.fields()) {
                if (!seen.add(Names.key(field.name()))) {
                    String name = Names.quote(field.name());
                    throw new SinterException("42711", "The schema to read has two columns named " + name)
                            .named("COLUMN_ALREADY_EXISTS", "columnName", name);
                }
                checkNames(field.dataType());
            }
        } else if (type instanceof ArrayType array) {
            checkNames(array.elementType());
        } else if (type instanceof MapType map) {
            checkNames(map.keyType());
            checkNames(map.valueType());
        }
    }

    private static List<Path> listed(Path first, Path... more) {
        List<Path> paths = new ArrayList<>(List.of(first.toAbsolutePath()));
        for (Path path : more) {
            paths.add(path.toAbsolutePath());
        }
        return paths;
    }

    /** The same as {@link Session#table}. */
    public DataFrame table(String name) {
        refuseSchema("A table has its own schema");
        String version = options.get("versionAsOf");
        String time = options.get("timestampAsOf");
        if (version == null && time == null) {
            return session.table(name);
        } else if (version != null && time != null) {
            throw TimeTravel.givenTwice();
        }
        return session.source(new UnresolvedVersion(
                version != null ? UnresolvedVersion.Kind.VERSION : UnresolvedVersion.Kind.TIMESTAMP,
                Literal.of(options.getOrDefault("versionAsOf", options.getOrDefault("timestampAsOf", ""))),
                new UnresolvedRelation(SqlParser.tableName(name))));
    }

    /**
     * Loads a table of another database. {@code table} is SQL, so it may be {@code (SELECT ...) AS t}, and must not
     * come from untrusted input. The properties are options, and go before those of this reader.
     */
    public DataFrame jdbc(String url, String table, Properties properties) {
        return loaded(jdbcLoader(jdbcOptions(options, url, table, properties)).fromUrl());
    }

    /** Loads the whole table over one connection. The column and its bounds only tell Spark how to divide the work. */
    public DataFrame jdbc(
            String url,
            String table,
            String column,
            long lowerBound,
            long upperBound,
            int partitions,
            Properties properties) {
        return jdbc(url, table, properties);
    }

    /** Loads the rows that pass each of the conditions, which are SQL, one condition after another. */
    public DataFrame jdbc(String url, String table, String[] conditions, Properties properties) {
        if (conditions.length == 0) {
            return jdbc(url, table, properties).limit(0);
        }
        StringJoiner parts = new StringJoiner(" UNION ALL ", "(", ") parts");
        for (String condition : conditions) {
            parts.add("SELECT * FROM " + table + " WHERE " + condition);
        }
        return jdbc(url, parts.toString(), properties);
    }

    /** The options of one call, in which the arguments go before the properties, and those before earlier options. */
    static Map<String, String> jdbcOptions(
            Map<String, String> earlier, String url, String table, Properties properties) {
        Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        all.putAll(earlier);
        for (String key : properties.stringPropertyNames()) {
            all.put(key, properties.getProperty(key));
        }
        properties.forEach((key, value) -> all.put(key.toString(), value.toString()));
        all.put("url", url);
        all.put("dbtable", table);
        return all;
    }

    /** As {@link #jdbc(String, String, Properties)}, on a connection that is borrowed and given back as it was. */
    public DataFrame jdbc(DataSource source, String table) {
        DataFrameReader call = new DataFrameReader(session).options(options).option("dbtable", table);
        return loaded(jdbcLoader(call.options).from(source));
    }

    /** Loads the remaining rows of a result set, and leaves it open. */
    public DataFrame jdbc(ResultSet rows) {
        return loaded(jdbcLoader(options).from(rows));
    }

    private JdbcLoader jdbcLoader(Map<String, String> all) {
        refuseSchema("JDBC gives its own schema; change a column's type with the option customSchema");
        return new JdbcLoader(session.state(), all);
    }

    private DataFrame loaded(Table table) {
        return session.source(TableRelation.of("jdbc", table));
    }

    private void refuseSchema(String reason) {
        if (schema != null) {
            throw new SinterException("22023", reason);
        }
    }
}
