package dev.sinter.spark.source;

import dev.sinter.SinterException;
import dev.sinter.command.CachedRows;
import dev.sinter.context.DeepStack;
import dev.sinter.context.Settings;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.InputFile;
import dev.sinter.files.SharedFiles;
import dev.sinter.optimizer.PinSnapshots;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Scan;
import dev.sinter.plan.TableRelation;
import dev.sinter.printer.Spelling;
import dev.sinter.query.QueryContext;
import dev.sinter.spark.code.EngineJars;
import dev.sinter.spark.query.SparkQuery;
import dev.sinter.table.PathReference;
import dev.sinter.table.Table;
import dev.sinter.table.TableSource;
import dev.sinter.text.Names;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.Dataset;
import org.jspecify.annotations.Nullable;

/** Makes each of one query's tables a view in its Spark session. Use it inside {@link SparkQuery#call}. */
public final class TableViews implements Spelling {
    /** A list of rows that takes more bytes is shipped, since Spark is slow to parse it. */
    private static final long MOST_PRINTED_BYTES = 4 << 10;

    private final SparkQuery query;
    private final ShippedRows shipment;
    private final Map<TableRelation.Reference, Table> tables = new HashMap<>();
    private final Map<Table, TableSource> snapshots = new HashMap<>();
    private final Map<Object, Source> views = new HashMap<>();

    /** Unless the query {@code runs}, nothing is read from the application's tables. */
    public TableViews(SparkQuery query, boolean runs) {
        this.query = query;
        this.shipment = new ShippedRows(query, runs);
    }

    /** The plan to print, in which each property of a file has become a column as it does in a local query. */
    public LogicalPlan prepare(LogicalPlan plan) {
        boolean namesFiles = false;
        String external = null;
        for (LogicalPlan node : CachedRows.nodesOf(plan, new ArrayList<>())) {
            for (Expression expression : node.expressions()) {
                namesFiles |= expression.exists(part -> part instanceof InputFile);
            }
            if (node instanceof TableRelation relation && !relation.table().isReadableHere()) {
                external = relation.name();
            }
        }
        if (!namesFiles) {
            return plan;
        }
        if (external != null) {
            throw SinterException.unsupported("input_file_name() or _metadata in a query that reads "
                    + Names.quote(external) + ", which only Spark can list");
        }
        Settings settings = query.context().settings();
        CachedRows.refreshAll(plan, settings, query.context().cancellation());
        return DeepStack.callIf(
                plan.isLarge(),
                () -> new PinSnapshots(settings, query.context().cancellation(), query.context()).apply(plan));
    }

    @Override
    public @Nullable Source relation(LogicalPlan operator) {
        if (operator instanceof LocalRelation local) {
            return local.rows().contentBytes() <= MOST_PRINTED_BYTES ? null : shipped(local, "VALUES", local);
        }
        if (operator instanceof Project fields && fields.role() == Project.Role.SERIALIZE) {
            Scan objects = scanOf(fields.child(0));
            return objects == null ? null : shipped(fields, objects.name(), fields.mapChildren(child -> objects));
        }
        if (operator instanceof TableRelation relation
                && relation.current(tables, query.context().cancellation()) instanceof ForeignFiles foreign) {
            return view(
                    foreign,
                    relation.name(),
                    relation,
                    columns -> foreign.rows(query)
                            .toDF(columns.fields().stream().map(Field::name).toArray(String[]::new))
                            .queryExecution()
                            .analyzed());
        }
        Source inPlace = operator instanceof TableRelation relation ? readByDelta(relation) : null;
        Scan scan = inPlace == null ? scanOf(operator) : null;
        if (scan == null) {
            return inPlace;
        }
        SharedFiles files = SharedFiles.of(scan.source());
        if (files == null) {
            return shipped(scan.source(), scan.name(), scan);
        }
        return view(scan.source(), scan.name(), scan, columns -> FileRelations.of(files, columns, query));
    }

    /** Null unless the rows are a version of a Delta table, which Spark can read and the session may let it. */
    private @Nullable Source readByDelta(TableRelation relation) {
        QueryContext context = query.context();
        // A log may name files anywhere, and Spark would not check them.
        if (!query.hasDelta() || context.settings().restrictions().folders() != null) {
            return null;
        }
        Table table = relation.current(tables, context.cancellation());
        if (views.containsKey(table) || snapshots.containsKey(table)) {
            return views.get(table);
        }
        PathReference delta = table.published(context.settings(), context.cancellation());
        return delta == null
                ? null
                : view(
                        table,
                        relation.name(),
                        relation,
                        columns -> query.spark()
                                .read()
                                .format(delta.format())
                                .options(delta.options())
                                .load("file:" + delta.path())
                                .toDF(columns.fields().stream().map(Field::name).toArray(String[]::new))
                                .queryExecution()
                                .analyzed());
    }

    /** A table with all its columns, in the one snapshot that the whole query sees. */
    private @Nullable Scan scanOf(LogicalPlan operator) {
        if (!(operator instanceof TableRelation relation)) {
            return operator instanceof Scan scan ? scan : null;
        }
        QueryContext context = query.context();
        CachedRows.refreshAll(relation, context.settings(), context.cancellation());
        TableSource snapshot = snapshots.computeIfAbsent(
                relation.current(tables, context.cancellation()),
                table -> table.snapshot(context.settings(), context.cancellation()));
        List<Integer> ordinals =
                IntStream.range(0, relation.output().size()).boxed().toList();
        return new Scan(relation.name(), snapshot, ordinals, relation.output());
    }

    private Source shipped(Object identity, String name, LogicalPlan rows) {
        return view(
                identity,
                name,
                rows,
                columns -> new SinterTable(
                                name,
                                columns,
                                (ordinals, conditions) -> shipment.scan(name, rows, columns, ordinals, conditions))
                        .relation());
    }

    private Source view(
            Object identity,
            String name,
            LogicalPlan rows,
            Function<Schema, org.apache.spark.sql.catalyst.plans.logical.LogicalPlan> relation) {
        return views.computeIfAbsent(identity, key -> {
            Schema columns = distinctColumns(rows.output());
            EngineJars.addTo(query.spark());
            Dataset<Row> view = Dataset.ofRows(query.spark(), relation.apply(columns));
            return new Source(
                    query.registerView(name, view),
                    columns.fields().stream().map(Field::name).toList());
        });
    }

    private static Schema distinctColumns(List<Attribute> output) {
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        List<Field> fields = new ArrayList<>();
        for (Attribute column : output) {
            String name = column.name();
            while (name.isEmpty() || !taken.add(name)) {
                name += "_" + fields.size();
            }
            fields.add(new Field(name, column.type()));
        }
        return new Schema(fields);
    }
}
