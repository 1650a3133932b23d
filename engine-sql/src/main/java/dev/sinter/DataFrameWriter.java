package dev.sinter;

import dev.sinter.catalog.ColumnNotes;
import dev.sinter.catalog.TableDefinition;
import dev.sinter.catalog.TableLayout;
import dev.sinter.command.Command;
import dev.sinter.command.DataSource;
import dev.sinter.command.Insert;
import dev.sinter.command.SaveFiles;
import dev.sinter.command.SaveTable;
import dev.sinter.command.TableName;
import dev.sinter.context.Cancellation;
import dev.sinter.load.JdbcWriter;
import dev.sinter.parser.SqlParser;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.table.IfExists;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Saves a Dataset's rows as a folder of part files, or as a table. A write takes effect wholly or not at all. One
 * thread at a time uses a writer.
 *
 * <pre>{@code
 * orders.write().mode("overwrite").partitionBy("year").parquet("orders");
 * }</pre>
 */
public final class DataFrameWriter<T> {
    private final Session session;
    private final LogicalPlan plan;
    private final Dataset<T> rows;
    private final Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private @Nullable String format;
    private IfExists ifExists = IfExists.FAIL;
    private List<String> partitionColumns = List.of();
    private int bucketCount;
    private List<String> bucketColumns = List.of();
    private List<String> sortColumns = List.of();
    private List<String> clustering = List.of();

    DataFrameWriter(Dataset<T> rows) {
        this.session = rows.session;
        this.plan = rows.plan;
        this.rows = rows;
    }

    /** {@code parquet}, the default, {@code csv}, {@code json}, {@code text}, {@code delta} or {@code jdbc}. With {@code noop}, {@link #save()} runs the query and keeps nothing. */
    public DataFrameWriter<T> format(String name) {
        format = DataSource.formatNamed(name);
        return this;
    }

    public DataFrameWriter<T> mode(SaveMode mode) {
        return mode(mode.name());
    }

    /** {@code error} or {@code errorifexists}, the default, {@code append}, {@code overwrite} or {@code ignore}. */
    public DataFrameWriter<T> mode(String mode) {
        ifExists = switch (mode.toLowerCase(Locale.ROOT)) {
            case "error", "errorifexists", "default" -> IfExists.FAIL;
            case "append" -> IfExists.APPEND;
            case "overwrite" -> IfExists.REPLACE;
            case "ignore" -> IfExists.SKIP;
            default ->
                throw new SinterException(
                        "22023",
                        "There is no save mode '" + mode + "'. The modes are append, overwrite, ignore and error");
        };
        return this;
    }

    /** Sets an option, whose key may be in any case. Null removes it. */
    public DataFrameWriter<T> option(String key, @Nullable String value) {
        options.remove(key);
        if (value != null) {
            options.put(key, value);
        }
        return this;
    }

    public DataFrameWriter<T> option(String key, boolean value) {
        return option(key, String.valueOf(value));
    }

    public DataFrameWriter<T> option(String key, long value) {
        return option(key, String.valueOf(value));
    }

    public DataFrameWriter<T> option(String key, double value) {
        return option(key, String.valueOf(value));
    }

    public DataFrameWriter<T> options(Map<String, String> more) {
        more.forEach(this::option);
        return this;
    }

    /** The columns that become {@code key=value} folders, outermost first. */
    public DataFrameWriter<T> partitionBy(String... columns) {
        partitionColumns = List.of(columns);
        return this;
    }

    /** Declares buckets, which {@link #saveAsTable} keeps in the table's definition. They do not bear on its files. */
    public DataFrameWriter<T> bucketBy(int buckets, String column, String... more) {
        if (buckets <= 0) {
            throw new SinterException("22023", "The number of buckets must be positive, not " + buckets);
        }
        bucketCount = buckets;
        bucketColumns = LogicalPlan.concat(List.of(column), List.of(more));
        return this;
    }

    /** Declares the order within buckets. To sort the rows, use {@code orderBy} before {@code write()}. */
    public DataFrameWriter<T> sortBy(String column, String... more) {
        sortColumns = LogicalPlan.concat(List.of(column), List.of(more));
        return this;
    }

    /** As {@link #bucketBy}, for CLUSTER BY. Other ways of saving pass it over, as in Spark. */
    public DataFrameWriter<T> clusterBy(String column, String... more) {
        clustering = LogicalPlan.concat(List.of(column), List.of(more));
        return this;
    }

    public void csv(String path) {
        format("csv").save(path);
    }

    public void csv(Path path) {
        format("csv").save(path);
    }

    public void json(String path) {
        format("json").save(path);
    }

    public void json(Path path) {
        format("json").save(path);
    }

    public void parquet(String path) {
        format("parquet").save(path);
    }

    public void parquet(Path path) {
        format("parquet").save(path);
    }

    /** Writes one column of strings as lines. */
    public void text(String path) {
        format("text").save(path);
    }

    public void text(Path path) {
        format("text").save(path);
    }

    /** Not supported. */
    public void orc(String path) {
        format("orc").save(path);
    }

    /** Not supported. */
    public void xml(String path) {
        format("xml").save(path);
    }

    /**
     * Writes to a table of another database, in one transaction. {@code table} is SQL, and must not come from untrusted
     * input. The properties are options, and go before those of this writer.
     */
    public void jdbc(String url, String table, Properties properties) {
        toDatabase(DataFrameReader.jdbcOptions(options, url, table, properties), null);
    }

    /** As {@link #jdbc(String, String, Properties)}, on a connection that is borrowed and given back as it was. */
    public void jdbc(javax.sql.DataSource source, String table) {
        toDatabase(DataFrameReader.jdbcOptions(options, "", table, new Properties()), source);
    }

    /** Writes to the folder that the option {@code path} names, or for JDBC to the table that {@code dbtable} does. */
    public void save() {
        if ("jdbc".equals(format)) {
            toDatabase(options, null);
        } else if ("noop".equals(format)) {
            run((state, cancellation) -> {
                state.read(plan, batch -> {}, cancellation);
                return LocalRelation.empty(List.of());
            });
        } else {
            run(new SaveFiles(null, source(), plan, ifExists));
        }
    }

    public void save(String path) {
        if ("noop".equals(format)) {
            save();
        } else {
            run(SaveFiles.at(path, source(), plan, ifExists));
        }
    }

    /** Writes to a folder on any file system. */
    public void save(Path path) {
        run(new SaveFiles(path, source(), plan, ifExists));
    }

    /** Saves a table: in memory, unless the option {@code path} is set. Appending matches the columns by name. */
    public void saveAsTable(String name) {
        if (bucketCount == 0 && !sortColumns.isEmpty()) {
            throw new SinterException("42601", "sortBy needs bucketBy; to sort the rows, use orderBy before write()");
        }
        TableDefinition plain = source().toDefinition().with(ColumnNotes.of(rows.schema()));
        TableLayout.Buckets buckets =
                bucketCount == 0 ? null : new TableLayout.Buckets(bucketCount, bucketColumns, sortColumns);
        TableLayout layout = new TableLayout(plain.layout().partitioning(), buckets, clustering, null);
        session.state()
                .run(new SaveTable(tableName(name), source(), plan, ifExists, plain.with(layout)), new Cancellation());
    }

    /** Adds to a table that exists, or in the mode overwrite replaces its rows. Columns are matched by position. */
    public void insertInto(String name) {
        if (!partitionColumns.isEmpty()) {
            throw new SinterException("42601", "insertInto takes the table's partition columns; leave out partitionBy");
        }
        run(new Insert(tableName(name), List.of(), plan, ifExists == IfExists.REPLACE, List.of(), source().options()));
    }

    private void toDatabase(Map<String, String> all, javax.sql.@Nullable DataSource database) {
        if (!partitionColumns.isEmpty()) {
            throw SinterException.unsupported("partitionBy in a write to JDBC");
        }
        run(new JdbcWriter(all, database, plan, DeclaredSchema.of(plan), ifExists));
    }

    private DataSource source() {
        Map<String, String> copy = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        copy.putAll(options);
        return new DataSource(format, copy, partitionColumns);
    }

    private static TableName tableName(String name) {
        return new TableName(SqlParser.tableName(name), null);
    }

    private void run(Command command) {
        if (bucketCount > 0 || !sortColumns.isEmpty()) {
            throw SinterException.unsupported("bucketBy and sortBy other than with saveAsTable");
        }
        session.state().run(command, new Cancellation());
    }
}
