package dev.sinter;

import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.catalog.ColumnNotes;
import dev.sinter.catalog.TableLayout;
import dev.sinter.command.Command;
import dev.sinter.command.DataSource;
import dev.sinter.command.Insert;
import dev.sinter.command.SaveTable;
import dev.sinter.command.TableName;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.parser.SqlParser;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.table.IfExists;
import dev.sinter.table.WriteRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Writes a Dataset's rows to a table, whose columns they find by name. One thread at a time uses a writer.
 *
 * <pre>{@code
 * orders.writeTo("archive").partitionedBy(col("year")).createOrReplace();
 * more.writeTo("archive").overwritePartitions();
 * }</pre>
 */
public final class DataFrameWriterV2<T> {
    private static final Set<String> TRANSFORMS = Set.of("years", "months", "days", "hours", "bucket");

    private final Dataset<T> rows;
    private final String table;
    private final TableName name;
    private final Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, String> properties = new HashMap<>();
    private @Nullable String format;
    private TableLayout layout = TableLayout.NONE;

    DataFrameWriterV2(Dataset<T> rows, String table) {
        this.rows = rows;
        this.table = table;
        this.name = new TableName(SqlParser.tableName(table), null);
    }

    /** The format of a new table. */
    public DataFrameWriterV2<T> using(String provider) {
        format = DataSource.formatNamed(provider);
        return this;
    }

    /** Sets an option, whose key may be in any case. With {@code path}, a new table is one of files. */
    public DataFrameWriterV2<T> option(String key, String value) {
        options.put(key, Objects.requireNonNull(value, "value"));
        return this;
    }

    public DataFrameWriterV2<T> option(String key, boolean value) {
        return option(key, String.valueOf(value));
    }

    public DataFrameWriterV2<T> option(String key, long value) {
        return option(key, String.valueOf(value));
    }

    public DataFrameWriterV2<T> option(String key, double value) {
        return option(key, String.valueOf(value));
    }

    public DataFrameWriterV2<T> options(Map<String, String> more) {
        more.forEach(this::option);
        return this;
    }

    /** One of a new table's TBLPROPERTIES. As in Spark, {@code location} and {@code comment} stand for those clauses. */
    public DataFrameWriterV2<T> tableProperty(String key, String value) {
        properties.put(key, Objects.requireNonNull(value, "value"));
        return this;
    }

    /** A new table's partitioning: columns, or transforms such as {@link Functions#days}. */
    public DataFrameWriterV2<T> partitionedBy(Column first, Column... rest) {
        List<TableLayout.PartitionField> fields = LogicalPlan.concat(List.of(first), List.of(rest)).stream()
                .map(column -> partitionField(column.operand()))
                .toList();
        layout = new TableLayout(fields, null, layout.clustering(), null);
        return this;
    }

    /** A new table's CLUSTER BY, which is only kept. */
    public DataFrameWriterV2<T> clusterBy(String first, String... rest) {
        layout = layout.clusteredBy(LogicalPlan.concat(List.of(first), List.of(rest)));
        return this;
    }

    /** Makes the table. A name that is taken is an error, SQLSTATE 42P07. */
    public void create() {
        save(IfExists.FAIL);
    }

    /** As {@link #createOrReplace}, but a table that is missing is an error, SQLSTATE 42P01. */
    public void replace() {
        rows.session.table(table);
        createOrReplace();
    }

    public void createOrReplace() {
        save(IfExists.REPLACE);
    }

    public void append() {
        insert(false, null, options);
    }

    /** Replaces the table's rows for which a condition is true. A table of files takes only {@code lit(true)}. */
    public void overwrite(Column condition) {
        if (condition.operand().equals(Literal.TRUE)) {
            Map<String, String> whole = WriteRequest.copy(options);
            whole.put(WriteRequest.OVERWRITE_MODE, "static");
            insert(true, null, whole);
            return;
        }
        insert(
                false,
                condition
                        .operand()
                        .transformUp(node ->
                                node instanceof BoundColumn own ? new UnresolvedAttribute(List.of(own.sql())) : node),
                options);
    }

    /** Replaces the partitions for which there are new rows, or all rows of a table that has none. */
    public void overwritePartitions() {
        Map<String, String> dynamic = WriteRequest.copy(options);
        dynamic.put(WriteRequest.OVERWRITE_MODE, "dynamic");
        insert(true, null, dynamic);
    }

    private void insert(boolean overwrite, @Nullable Expression replaced, Map<String, String> given) {
        run(new Insert(
                name,
                List.of(),
                rows.plan,
                overwrite,
                List.of(),
                WriteRequest.copy(given),
                new Insert.Clauses(true, false, replaced)));
    }

    private void save(IfExists ifExists) {
        Map<String, String> kept = new HashMap<>(properties);
        Map<String, String> all = WriteRequest.copy(options);
        Optional.ofNullable(kept.remove("location")).ifPresent(path -> all.put("path", path));
        String comment = kept.remove("comment");
        DataSource source = new DataSource(format, all, layout.partitionColumns());
        run(new SaveTable(
                name,
                source,
                rows.plan,
                ifExists,
                source.toDefinition()
                        .with(layout)
                        .with(ColumnNotes.of(rows.schema()))
                        .withProperties(kept)
                        .withComment(comment)));
    }

    private void run(Command command) {
        rows.session.state().run(command, new Cancellation());
    }

    private static TableLayout.PartitionField partitionField(Expression written) {
        boolean transformed = written instanceof UnresolvedFunction call
                && TRANSFORMS.contains(call.name())
                && !call.children().isEmpty();
        List<Expression> arguments = transformed ? written.children() : List.of(written);
        Expression column = arguments.get(arguments.size() - 1);
        if (!(column instanceof UnresolvedAttribute || column instanceof BoundColumn)) {
            throw new SinterException(
                    "42601", "partitionedBy takes columns and their transforms, not " + written.sql());
        }
        return new TableLayout.PartitionField(
                transformed ? ((UnresolvedFunction) written).name() : null,
                arguments.subList(0, arguments.size() - 1).stream()
                        .map(Expression::sql)
                        .toList(),
                List.of(column.sql()));
    }
}
