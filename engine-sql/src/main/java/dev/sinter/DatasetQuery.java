package dev.sinter;

import dev.sinter.analysis.unresolved.Select;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Renaming;
import dev.sinter.printer.SqlPrinter;
import dev.sinter.result.RowCursor;
import dev.sinter.session.SessionSpelling;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;

/** What a {@link Dataset} is made of, and what can be learnt of it without running it. */
public abstract sealed class DatasetQuery<T> permits DatasetActions {
    final Session session;
    final LogicalPlan plan;
    final Lineage lineage;
    final Encoder<T> encoder;

    DatasetQuery(Session session, LogicalPlan analyzed, Lineage lineage, Encoder<T> encoder) {
        this.session = session;
        this.plan = analyzed;
        this.lineage = lineage;
        this.encoder = encoder;
    }

    public Encoder<T> encoder() {
        return encoder.withColumnsOf(plan);
    }

    /** The same query, with {@link Row}s as its results. */
    public DataFrame toDF() {
        return this instanceof DataFrame frame ? frame : new DataFrame(session, plan, lineage);
    }

    /** A step's result with this one's type of object. */
    Dataset<T> typed(DataFrame step) {
        return new Dataset<>(session, step.plan, step.lineage, encoder);
    }

    public StructType schema() {
        return StructType.of(DeclaredSchema.of(plan));
    }

    /** Prints the columns as a tree. */
    public void printSchema() {
        System.out.println(schema().treeString());
    }

    public void printSchema(int levels) {
        System.out.println(schema().treeString(levels));
    }

    /** Each column's name, with its type as SQL spells it. */
    public List<Map.Entry<String, String>> dtypes() {
        return plan.output().stream()
                .map(column -> Map.entry(column.name(), column.type().sql()))
                .toList();
    }

    /**
     * This query as Spark SQL with the same rows, order, column names and types. Tables are named in it, so it gives
     * these rows where they exist. What has no SQL, such as a lambda, is refused with SQLSTATE 0A000.
     */
    public String toSql() {
        return SqlPrinter.print(plan, new SessionSpelling(session.state()));
    }

    /** The session that this Dataset runs in. */
    public Session sparkSession() {
        return session;
    }

    /** The columns' names. */
    public String[] columns() {
        return plan.output().stream().map(Attribute::name).toArray(String[]::new);
    }

    /**
     * A column of this very DataFrame, which tells the sides of a join apart. The name may go on to a field, as in
     * {@code "addr.city"}, and may end in a star for all columns or fields.
     */
    public Column col(String name) {
        return BoundColumn.named(name, this);
    }

    /** The same as {@link #col}. */
    public Column apply(String name) {
        return col(name);
    }

    /** The columns' names and types, as in {@code [id: bigint]}. */
    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", "[", "]");
        for (Attribute column : plan.output()) {
            text.add(column.name() + ": " + column.type());
        }
        return text.toString();
    }

    LogicalPlan plan() {
        return plan;
    }

    /** Starts this query, or one that was made of it to be read. */
    RowCursor open(LogicalPlan rows, Cancellation cancellation) {
        return RowCursor.open(session.state(), rows, lineage.provenance(), cancellation);
    }

    DataFrame derive(LogicalPlan step) {
        long start = System.nanoTime();
        LogicalPlan analyzed = analyze(step);
        return new DataFrame(session, analyzed, lineage.derived(System.nanoTime() - start));
    }

    /** Columns as a select list over this DataFrame. */
    List<Expression> items(List<Column> columns) {
        List<Expression> items = new ArrayList<>();
        for (Column column : BoundStar.expand(columns)) {
            items.add(bind(column.item()));
        }
        return items;
    }

    Expression bind(Expression expression) {
        return lineage.bind(expression, plan.output());
    }

    LogicalPlan analyze(LogicalPlan step) {
        return Steps.analyze(session.state(), step);
    }

    DataFrame deriveByPosition(LogicalPlan step) {
        LogicalPlan analyzed = analyze(step);
        return new DataFrame(session, analyzed, lineage.derived(plan.output(), analyzed.output()));
    }

    /** Applies a step that keeps its input's columns, and that may read dropped ones too. */
    DataFrame overAllColumns(UnaryOperator<LogicalPlan> step) {
        try {
            return derive(step.apply(plan));
        } catch (SinterException e) {
            if (!e.sqlState().equals("42703")) {
                throw e;
            }
            return derive(new Select(plan.output(), analyze(step.apply(DroppedColumns.restore(plan)))));
        }
    }

    /** Another plan, with new ids for the attributes that this one produces too. */
    LogicalPlan apart(LogicalPlan other) {
        return Renaming.withNewIds(other, Set.copyOf(Renaming.produced(plan))::contains);
    }

    static Column[] named(String first, String... rest) {
        return named(LogicalPlan.concat(List.of(first), List.of(rest)));
    }

    static Column[] named(List<String> names) {
        return names.stream().map(Functions::col).toArray(Column[]::new);
    }
}
