package dev.sinter;

import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.SetOperation;
import dev.sinter.analysis.unresolved.SubqueryAlias;
import dev.sinter.analysis.unresolved.UnresolvedLimit;
import dev.sinter.analysis.unresolved.UnresolvedPlan;
import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.EntryName.Lifetime;
import dev.sinter.command.CachedRows;
import dev.sinter.command.ExplainMode;
import dev.sinter.command.FileReading;
import dev.sinter.command.InheritedComments;
import dev.sinter.command.SaveText;
import dev.sinter.context.Cancellation;
import dev.sinter.encoding.Encoding;
import dev.sinter.encoding.ObjectPlans;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Exists;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.ScalarSubquery;
import dev.sinter.metrics.QueryMetrics;
import dev.sinter.nullability.QuerySchema;
import dev.sinter.optimizer.cost.PlanEquivalence;
import dev.sinter.plan.Hint;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Renaming;
import dev.sinter.plan.Sort;
import dev.sinter.plan.TableRelation;
import dev.sinter.plan.TableWrite;
import dev.sinter.printer.SqlPrinter;
import dev.sinter.profile.ProfilePage;
import dev.sinter.result.RowCursor;
import dev.sinter.result.ShownRows;
import dev.sinter.session.SessionSpelling;
import dev.sinter.storage.MemoryTable;
import dev.sinter.table.Table;
import dev.sinter.types.Metadata;
import dev.sinter.types.StructType;
import java.lang.reflect.Array;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A query, built a step at a time. Each step is checked at once and gives a new Dataset; nothing runs until an
 * action such as {@link #collect}, {@link #count} or {@link #show}, and every action runs the query afresh.
 *
 * <pre>{@code
 * session.table("orders")
 *         .filter(col("amount").gt(100))
 *         .groupBy("city").agg(sum("amount").as("total"))
 *         .orderBy(col("total").desc())
 *         .show();
 * }</pre>
 *
 * <p>A function given to {@code filter}, {@code map} or {@code flatMap} is called on several threads at once, and once
 * for each row that reaches it. What any function throws is the cause of a {@link SinterException} with SQLSTATE 38000.
 */
public sealed class Dataset<T> permits DataFrame {
    private static final int SHOWN_ROWS = 20;
    private static final int SHOWN_CHARACTERS = 20;

    final Session session;
    final LogicalPlan plan;
    final Lineage lineage;
    final Encoder<T> encoder;

    Dataset(Session session, LogicalPlan analyzed, Lineage lineage, Encoder<T> encoder) {
        this.session = session;
        this.plan = analyzed;
        this.lineage = lineage;
        this.encoder = encoder;
    }

    // ---- What is known without running ----

    public Encoder<T> encoder() {
        return encoder.withColumnsOf(plan, session.state().settings().dialect().javaTime());
    }

    /** The same query, with {@link Row}s as its results. */
    public DataFrame toDF() {
        return this instanceof DataFrame frame ? frame : new DataFrame(session, plan, lineage);
    }

    /** The columns, with Spark's account of what can be NULL at every depth, and with their metadata. */
    public StructType schema() {
        Catalog catalog = session.state().catalog();
        return new QuerySchema(
                        session.state().settings().dialect().ansi(),
                        table -> InheritedComments.columnsOf(table, catalog),
                        lineage.metadata())
                .of(plan);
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

    /** The hidden column {@code _metadata} of the files that this Dataset reads, even if they have a column of that name. */
    public Column metadataColumn(String name) {
        return BoundColumn.hidden(name, this);
    }

    /** The columns whose names match a regular expression between backquotes, as in {@code "`price_.*`"}. */
    public Column colRegex(String pattern) {
        return BoundColumn.matching(pattern, this);
    }

    /** The URIs of the files that the query's tables have now, whatever it filters out. */
    public String[] inputFiles() {
        return CachedRows.tablesOf(plan).stream()
                .flatMap(table -> table.files(session.state().settings()).stream())
                .map(file -> file.toUri().toString())
                .distinct()
                .toArray(String[]::new);
    }

    /** False: there are no streams. */
    public boolean isStreaming() {
        return false;
    }

    /** Whether the rows are a list that needs no query. */
    public boolean isLocal() {
        return plan instanceof LocalRelation;
    }

    /** Whether the other is known to give the same rows, by the test that finds cached Datasets. */
    public boolean sameSemantics(Dataset<T> other) {
        return PlanEquivalence.holdsForOneDraw(plan, other.plan);
    }

    /** A number that is equal for Datasets of {@link #sameSemantics}. */
    public int semanticHash() {
        return PlanEquivalence.hash(plan);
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
            text.add(column.name() + ": " + column.type().sql());
        }
        return text.toString();
    }

    // ---- Columns ----

    public DataFrame select(Column... columns) {
        DataFrame selected = selected(List.of(columns));
        for (int i = 0; i < columns.length; i++) {
            selected = columns[i].annotate(selected, columns, i);
        }
        return selected;
    }

    public DataFrame select(String first, String... rest) {
        return select(named(first, rest));
    }

    /** One column's values as objects. */
    public <U> Dataset<U> select(TypedColumn<? super T, U> column) {
        DataFrame selected = select(new Column[] {Column.of(bind(column.item()))});
        return (Tuples.isStruct(column.encoder()) ? selected.toDF("value").select("value.*") : selected)
                .as(column.encoder());
    }

    public <U1, U2> Dataset<Tuple2<U1, U2>> select(
            TypedColumn<? super T, U1> first, TypedColumn<? super T, U2> second) {
        return select(new Column[] {first, second}, Encoders.tuple(first.encoder(), second.encoder()));
    }

    public <U1, U2, U3> Dataset<Tuple3<U1, U2, U3>> select(
            TypedColumn<? super T, U1> first, TypedColumn<? super T, U2> second, TypedColumn<? super T, U3> third) {
        return select(
                new Column[] {first, second, third},
                Encoders.tuple(first.encoder(), second.encoder(), third.encoder()));
    }

    public <U1, U2, U3, U4> Dataset<Tuple4<U1, U2, U3, U4>> select(
            TypedColumn<? super T, U1> first,
            TypedColumn<? super T, U2> second,
            TypedColumn<? super T, U3> third,
            TypedColumn<? super T, U4> fourth) {
        return select(
                new Column[] {first, second, third, fourth},
                Encoders.tuple(first.encoder(), second.encoder(), third.encoder(), fourth.encoder()));
    }

    public <U1, U2, U3, U4, U5> Dataset<Tuple5<U1, U2, U3, U4, U5>> select(
            TypedColumn<? super T, U1> first,
            TypedColumn<? super T, U2> second,
            TypedColumn<? super T, U3> third,
            TypedColumn<? super T, U4> fourth,
            TypedColumn<? super T, U5> fifth) {
        return select(
                new Column[] {first, second, third, fourth, fifth},
                Encoders.tuple(first.encoder(), second.encoder(), third.encoder(), fourth.encoder(), fifth.encoder()));
    }

    /**
     * The columns of a schema, found by name at any depth and converted as an INSERT would. One that is missing is NULL,
     * unless it is declared NOT NULL.
     */
    public DataFrame to(StructType schema) {
        return ColumnMetadata.of(Reshaping.to(toDF(), schema), schema);
    }

    /** Adds the column {@code index}, which numbers the rows in their order from 0. */
    public DataFrame zipWithIndex() {
        return zipWithIndex("index");
    }

    public DataFrame zipWithIndex(String name) {
        Column rank = Functions.row_number().over(Window.orderBy(Functions.monotonically_increasing_id()));
        return select(Functions.col("*"), rank.minus(1L).as(name));
    }

    /** Selects SQL expressions, each of which may have an alias. */
    public DataFrame selectExpr(String... expressions) {
        return select(Stream.of(expressions).map(session::expression).toArray(Column[]::new));
    }

    /** Gives every column a new name. */
    public DataFrame toDF(String... names) {
        return ColumnChanges.renameAll(toDF(), names);
    }

    /** Replaces the column of this name, or else adds one at the end. */
    public DataFrame withColumn(String name, Column value) {
        return withColumns(Map.of(name, value));
    }

    /** As {@link #withColumn} for several at once, in the order of the map. */
    public DataFrame withColumns(Map<String, Column> values) {
        return ColumnChanges.withColumns(toDF(), values);
    }

    /** Gives a column's field in {@link #schema} other metadata. Views and writes do not keep it. */
    public DataFrame withMetadata(String name, Metadata metadata) {
        return ColumnMetadata.with(toDF(), name, Objects.requireNonNull(metadata, "metadata"));
    }

    /** Renames a column, if there is one of that name. */
    public DataFrame withColumnRenamed(String name, String newName) {
        return withColumnsRenamed(Map.of(name, newName));
    }

    /** Renames columns one after another, in the order of the map. */
    public DataFrame withColumnsRenamed(Map<String, String> newNames) {
        return ColumnChanges.rename(toDF(), newNames);
    }

    /** Leaves out the columns with these names, if there are any. */
    public DataFrame drop(String... names) {
        return ColumnChanges.without(toDF(), column -> Stream.of(names).anyMatch(column.name()::equalsIgnoreCase));
    }

    /** Leaves out columns, such as one side's key after a join. One that is not there is ignored. */
    public DataFrame drop(Column first, Column... rest) {
        return ColumnChanges.drop(toDF(), LogicalPlan.concat(List.of(first), List.of(rest)));
    }

    // ---- Filters, order and limits ----

    public Dataset<T> filter(Column condition) {
        return typed(MissingReferences.filter(toDF(), condition));
    }

    /** Keeps the rows for which a SQL condition is true. */
    public Dataset<T> filter(String condition) {
        return filter(session.expression(condition));
    }

    public Dataset<T> where(Column condition) {
        return filter(condition);
    }

    public Dataset<T> where(String condition) {
        return filter(condition);
    }

    public Dataset<T> orderBy(Column... keys) {
        if (keys.length == 0) {
            throw new SinterException("42000", "orderBy needs at least one key");
        }
        return typed(MissingReferences.sort(
                toDF(), Stream.of(keys).map(Column::sortOrder).toList()));
    }

    public Dataset<T> orderBy(String first, String... rest) {
        return orderBy(named(first, rest));
    }

    public Dataset<T> sort(Column... keys) {
        return orderBy(keys);
    }

    public Dataset<T> sort(String first, String... rest) {
        return orderBy(first, rest);
    }

    public Dataset<T> limit(int rows) {
        return typed(deriveByPosition(new UnresolvedLimit(Literal.of(rows), null, plan)));
    }

    public Dataset<T> distinct() {
        return typed(SetOperations.distinct(toDF()));
    }

    /** Skips the first rows. */
    public Dataset<T> offset(int rows) {
        return typed(deriveByPosition(new UnresolvedLimit(null, Literal.of(rows), plan)));
    }

    public Dataset<T> dropDuplicates() {
        return distinct();
    }

    /** Keeps one row, any one, of those that agree in these columns. */
    public Dataset<T> dropDuplicates(String[] columns) {
        return typed(SetOperations.dropDuplicates(toDF(), List.of(columns)));
    }

    public Dataset<T> dropDuplicates(String first, String... rest) {
        return typed(SetOperations.dropDuplicates(toDF(), LogicalPlan.concat(List.of(first), List.of(rest))));
    }

    // ---- Joins ----

    /** Pairs every row with every row of the other. */
    public DataFrame crossJoin(Dataset<?> right) {
        return join(right);
    }

    /** As {@link #crossJoin}; a filter after it becomes the condition. */
    public DataFrame join(Dataset<?> right) {
        return join(right, Functions.lit(true));
    }

    /** An inner join. */
    public DataFrame join(Dataset<?> right, Column condition) {
        return join(right, condition, "inner");
    }

    /** The type is inner, cross, left, right, full, semi or anti, or Spark's longer name, such as left_outer. */
    public DataFrame join(Dataset<?> right, Column condition, String type) {
        return Joins.on(toDF(), right.toDF(), condition, type);
    }

    /** An inner join on a column that both sides have, and that the result has once. */
    public DataFrame join(Dataset<?> right, String usingColumn) {
        return join(right, usingColumn, "inner");
    }

    public DataFrame join(Dataset<?> right, String usingColumn, String type) {
        return join(right, List.of(usingColumn), type);
    }

    public DataFrame join(Dataset<?> right, String[] usingColumns) {
        return join(right, usingColumns, "inner");
    }

    public DataFrame join(Dataset<?> right, String[] usingColumns, String type) {
        return join(right, List.of(usingColumns), type);
    }

    public DataFrame join(Dataset<?> right, List<String> usingColumns) {
        return join(right, usingColumns, "inner");
    }

    /** SQL's JOIN ... USING. */
    public DataFrame join(Dataset<?> right, List<String> usingColumns, String type) {
        return Joins.using(toDF(), right.toDF(), usingColumns, type);
    }

    /** Joins each row with the rows that the other gives for it. The other reads its columns by {@link Column#outer}. */
    public DataFrame lateralJoin(Dataset<?> right) {
        return lateralJoin(right, "inner");
    }

    public DataFrame lateralJoin(Dataset<?> right, Column condition) {
        return lateralJoin(right, condition, "inner");
    }

    public DataFrame lateralJoin(Dataset<?> right, String type) {
        return lateralJoin(right, Functions.lit(true), type);
    }

    /** The type is inner, cross or left. */
    public DataFrame lateralJoin(Dataset<?> right, Column condition, String type) {
        return Subqueries.lateral(toDF(), right, condition, type);
    }

    /** The value in this Dataset's one column and only row, or NULL if it has none. See {@link Column#outer}. */
    public Column scalar() {
        return Column.of(new ScalarSubquery(plan));
    }

    /** Whether this Dataset has a row. See {@link Column#outer}. */
    public Column exists() {
        return Column.of(new Exists(plan));
    }

    /** Names this DataFrame, so that {@code col("name.column")} finds its columns after a join. */
    public Dataset<T> as(String name) {
        DataFrame named = deriveByPosition(new SubqueryAlias(name, List.of(), plan));
        named.lineage.hiding(List.of());
        return typed(named);
    }

    /** The same as {@link #as}. */
    public Dataset<T> alias(String name) {
        return as(name);
    }

    // ---- Aggregates and statistics ----

    public RelationalGroupedDataset groupBy(Column... keys) {
        return RelationalGroupedDataset.of(toDF(), RelationalGroupedDataset.Kind.PLAIN, keys);
    }

    public RelationalGroupedDataset groupBy(String first, String... rest) {
        return groupBy(named(first, rest));
    }

    /** Groups by all the keys, then by all but the last, and so on down to none. */
    public RelationalGroupedDataset rollup(Column... keys) {
        return RelationalGroupedDataset.of(toDF(), RelationalGroupedDataset.Kind.ROLLUP, keys);
    }

    public RelationalGroupedDataset rollup(String first, String... rest) {
        return rollup(named(first, rest));
    }

    /** Groups by every subset of the keys. */
    public RelationalGroupedDataset cube(Column... keys) {
        return RelationalGroupedDataset.of(toDF(), RelationalGroupedDataset.Kind.CUBE, keys);
    }

    public RelationalGroupedDataset cube(String first, String... rest) {
        return cube(named(first, rest));
    }

    /** Groups by each of the sets, whose members are among the keys. */
    public RelationalGroupedDataset groupingSets(List<List<Column>> sets, Column... keys) {
        return RelationalGroupedDataset.of(toDF(), sets, keys);
    }

    /** Aggregates all rows as one group. */
    public DataFrame agg(Column first, Column... rest) {
        return groupBy().agg(first, rest);
    }

    public DataFrame agg(Map<String, String> functions) {
        return groupBy().agg(functions);
    }

    /** Makes a row of each of the values, with the ids, the value's name and the value, even if that is NULL. */
    public DataFrame unpivot(Column[] ids, Column[] values, String nameColumn, String valueColumn) {
        return Pivots.unpivot(toDF(), List.of(ids), List.of(values), nameColumn, valueColumn);
    }

    /** Unpivots every column that is not an id. */
    public DataFrame unpivot(Column[] ids, String nameColumn, String valueColumn) {
        Set<Attribute> kept = select(ids).plan.outputSet();
        Column[] values = plan.output().stream()
                .filter(column -> !kept.contains(column))
                .map(Column::of)
                .toArray(Column[]::new);
        return unpivot(ids, values, nameColumn, valueColumn);
    }

    public DataFrame melt(Column[] ids, Column[] values, String nameColumn, String valueColumn) {
        return unpivot(ids, values, nameColumn, valueColumn);
    }

    public DataFrame melt(Column[] ids, String nameColumn, String valueColumn) {
        return unpivot(ids, nameColumn, valueColumn);
    }

    /** As {@link #transpose(Column)}, by the first column. */
    public DataFrame transpose() {
        return transpose(Column.of(plan.output().get(0)));
    }

    /** Makes a column of each row, named by the index, and a row of each other column. It runs the query, for up to 500 rows. */
    public DataFrame transpose(Column index) {
        return Reshaping.transpose(toDF(), index);
    }

    /** The same rows. An action that reads them also gives these aggregates of them to the observation. */
    public Dataset<T> observe(Observation observation, Column first, Column... rest) {
        return typed(ObservedScan.observe(toDF(), observation, LogicalPlan.concat(List.of(first), List.of(rest))));
    }

    /** Not supported, since only Spark's listeners could read the values. Pass an {@link Observation}. */
    @SuppressWarnings("DoNotCallSuggester")
    public Dataset<T> observe(String name, Column first, Column... rest) {
        throw SinterException.unsupported("observe with only a name; pass an Observation");
    }

    /** The methods for missing values. */
    public DataFrameNaFunctions na() {
        return new DataFrameNaFunctions(toDF());
    }

    /** The methods for statistics. */
    public DataFrameStatFunctions stat() {
        return new DataFrameStatFunctions(toDF());
    }

    /** The count, mean, stddev, min and max, as text, of these columns or of all numeric and string ones. */
    public DataFrame describe(String... columns) {
        return Summary.of(columns.length == 0 ? toDF() : select(named(List.of(columns))), Summary.BASIC);
    }

    /** As {@link #describe} with the quartiles, or with these statistics, which may be percentages such as 90%. */
    public DataFrame summary(String... statistics) {
        return Summary.of(toDF(), statistics.length == 0 ? Summary.WITH_QUARTILES : List.of(statistics));
    }

    // ---- Set operations ----

    /** SQL's UNION ALL: columns match by position, and duplicates stay. */
    public Dataset<T> union(Dataset<T> other) {
        return typed(SetOperations.byPosition(SetOperation.Kind.UNION, true, toDF(), other.toDF()));
    }

    public Dataset<T> unionAll(Dataset<T> other) {
        return union(other);
    }

    /** As {@link #union}, but columns and the fields of structs match by name. */
    public Dataset<T> unionByName(Dataset<T> other) {
        return unionByName(other, false);
    }

    /** With {@code allowMissingColumns}, a column that one side lacks is NULL in its rows. */
    public Dataset<T> unionByName(Dataset<T> other, boolean allowMissingColumns) {
        return typed(SetOperations.unionByName(toDF(), other.toDF(), allowMissingColumns));
    }

    /** The different rows that both have. */
    public Dataset<T> intersect(Dataset<T> other) {
        return typed(SetOperations.byPosition(SetOperation.Kind.INTERSECT, false, toDF(), other.toDF()));
    }

    public Dataset<T> intersectAll(Dataset<T> other) {
        return typed(SetOperations.byPosition(SetOperation.Kind.INTERSECT, true, toDF(), other.toDF()));
    }

    /** The different rows that the other lacks. */
    public Dataset<T> except(Dataset<T> other) {
        return typed(SetOperations.byPosition(SetOperation.Kind.EXCEPT, false, toDF(), other.toDF()));
    }

    public Dataset<T> exceptAll(Dataset<T> other) {
        return typed(SetOperations.byPosition(SetOperation.Kind.EXCEPT, true, toDF(), other.toDF()));
    }

    // ---- Samples ----

    /** Keeps each row with a probability. The seed is chosen now, so each action sees the same sample. */
    public Dataset<T> sample(double fraction) {
        return sample(false, fraction);
    }

    public Dataset<T> sample(double fraction, long seed) {
        return sample(false, fraction, seed);
    }

    public Dataset<T> sample(boolean withReplacement, double fraction) {
        return sample(withReplacement, fraction, ThreadLocalRandom.current().nextLong());
    }

    /** With replacement, the fraction is the number of copies that a row has on average. */
    public Dataset<T> sample(boolean withReplacement, double fraction, long seed) {
        return typed(
                withReplacement
                        ? Samples.withReplacement(toDF(), fraction, seed)
                        : Samples.withoutReplacement(toDF(), fraction, seed));
    }

    /** Puts each row into exactly one part, with a probability in proportion to its weight. */
    public List<Dataset<T>> randomSplitAsList(double[] weights, long seed) {
        return Samples.split(toDF(), weights, seed).stream().map(this::typed).toList();
    }

    public Dataset<T>[] randomSplit(double[] weights) {
        return randomSplit(weights, ThreadLocalRandom.current().nextLong());
    }

    @SuppressWarnings("unchecked")
    public Dataset<T>[] randomSplit(double[] weights, long seed) {
        return (Dataset<T>[]) randomSplitAsList(weights, seed).toArray(new Dataset<?>[0]);
    }

    // ---- Hints and partitions ----

    /**
     * Asks for a way to join or partition these rows, as in {@code hint("broadcast")} or
     * {@code hint("repartition", 8, "city")}. A parameter is a number, a column or a column's name. As in Spark, a hint
     * that is not known is ignored.
     */
    public Dataset<T> hint(String name, Object... parameters) {
        Hint hint = Hint.named(name);
        return hint == null ? this : typed(Hints.apply(toDF(), hint, parameters));
    }

    /** Deals the rows out evenly. Queries run in parallel without it, so it is seldom a gain. */
    public Dataset<T> repartition(int partitions) {
        return hint("repartition", partitions);
    }

    /** Brings rows with equal keys together. */
    public Dataset<T> repartition(Column... keys) {
        return typed(Hints.repartition(toDF(), 0, keys));
    }

    public Dataset<T> repartition(int partitions, Column... keys) {
        checkPartitions(partitions);
        return typed(Hints.repartition(toDF(), partitions, keys));
    }

    /** Sorts the rows, so that each worker and each file of a write has a range of the keys. */
    public Dataset<T> repartitionByRange(Column... keys) {
        return orderBy(keys);
    }

    /** As {@link #repartitionByRange(Column...)}. The number is only checked. */
    public Dataset<T> repartitionByRange(int partitions, Column... keys) {
        checkPartitions(partitions);
        return orderBy(keys);
    }

    /** Has at most this many workers read the rows. */
    public Dataset<T> coalesce(int partitions) {
        return hint("coalesce", partitions);
    }

    /** Sorts all rows, which leaves each partition sorted too. */
    public Dataset<T> sortWithinPartitions(Column... keys) {
        return orderBy(keys);
    }

    public Dataset<T> sortWithinPartitions(String first, String... rest) {
        return orderBy(first, rest);
    }

    // ---- Caches and views ----

    /**
     * Has the next action store these rows as columns, which every query that contains this one then reads. They are
     * computed again after a table in memory that they came from has changed; files and objects are not watched.
     */
    public Dataset<T> cache() {
        session.state().caches().add(plan);
        return this;
    }

    public Dataset<T> persist() {
        return cache();
    }

    public Dataset<T> persist(StorageLevel level) {
        return level == StorageLevel.NONE ? this : cache();
    }

    /** Frees the stored rows, so that actions compute them again. */
    public Dataset<T> unpersist() {
        session.state().caches().remove(plan);
        return this;
    }

    public Dataset<T> unpersist(boolean blocking) {
        return unpersist();
    }

    /** MEMORY_ONLY from {@link #cache} until {@link #unpersist}, and otherwise NONE. */
    public StorageLevel storageLevel() {
        return session.state().caches().holds(plan) ? StorageLevel.MEMORY_ONLY : StorageLevel.NONE;
    }

    /**
     * Runs the query, and gives a Dataset of its rows that no longer depends on it or on what it read. The rows stay in
     * memory for as long as anything refers to them.
     */
    public Dataset<T> checkpoint() {
        MemoryTable rows = new MemoryTable(DeclaredSchema.of(plan));
        session.state()
                .run(
                        (state, cancellation) -> {
                            state.write(new TableWrite("a checkpoint", rows.appender(), plan), cancellation);
                            return LocalRelation.empty(List.of());
                        },
                        new Cancellation());
        rows.snapshot().noteSortedResult(Sort.shows(plan));
        return typed(restated(relationOver("checkpoint", rows).declaring(schema())));
    }

    /** The same as {@link #checkpoint()}: it is always eager. */
    public Dataset<T> checkpoint(boolean eager) {
        return checkpoint();
    }

    /** The same as {@link #checkpoint()}. */
    public Dataset<T> localCheckpoint() {
        return checkpoint();
    }

    public Dataset<T> localCheckpoint(boolean eager) {
        return checkpoint();
    }

    public Dataset<T> localCheckpoint(boolean eager, StorageLevel level) {
        return checkpoint();
    }

    /** Spark's older name for {@link #createOrReplaceTempView}. */
    public void registerTempTable(String name) {
        createOrReplaceTempView(name);
    }

    /** Lets SQL in this session read this DataFrame by a name. */
    public void createOrReplaceTempView(String name) {
        session.state().createTempView(name, Lifetime.TEMPORARY, plan, true);
    }

    /** As {@link #createOrReplaceTempView}, but a name that is taken is an error, SQLSTATE 42P07. */
    public void createTempView(String name) {
        session.state().createTempView(name, Lifetime.TEMPORARY, plan, false);
    }

    /** Lets SQL in all the sessions that share this one's tables read this DataFrame as {@code global_temp.name}. */
    public void createOrReplaceGlobalTempView(String name) {
        session.state().createTempView(name, Lifetime.GLOBAL_TEMPORARY, plan, true);
    }

    /** As {@link #createOrReplaceGlobalTempView}, but a name that is taken is an error, SQLSTATE 42P07. */
    public void createGlobalTempView(String name) {
        session.state().createTempView(name, Lifetime.GLOBAL_TEMPORARY, plan, false);
    }

    // ---- The application's objects and code ----

    /**
     * The same rows as objects of a class. Fields find their columns by name, and a scalar takes the only column. A
     * column that is missing, or whose type does not widen to its field's, is an error here.
     */
    public <U> Dataset<U> as(Class<U> type) {
        return as(Encoders.of(type));
    }

    /** As {@link #as(Class)}. */
    public <U> Dataset<U> as(Encoder<U> target) {
        Encoding encoding = target.encoding();
        encoding.checkConstructible();
        encoding.reader(RowCursor.schemaOf(plan).fields(), zone());
        return new Dataset<>(session, plan, lineage, target);
    }

    /** Keeps the objects for which a function is true. */
    public Dataset<T> filter(FilterFunction<T> function) {
        LogicalPlan filtered = ObjectPlans.filter(plan, encoder().encoding(), zone(), function);
        return new Dataset<>(session, filtered, lineage.derived(), encoder);
    }

    /** Replaces each object by a function's result, whose class gives the columns. */
    public <U> Dataset<U> map(MapFunction<T, U> function, Class<U> result) {
        return map(function, Encoders.of(result));
    }

    public <U> Dataset<U> map(MapFunction<T, U> function, Encoder<U> result) {
        LogicalPlan mapped = ObjectPlans.map(plan, encoder().encoding(), zone(), function, result.encoding());
        return new Dataset<>(session, mapped, Lineage.source(), result);
    }

    /** Replaces each object by those of an iterator, which is read to its end before any of them is passed on. */
    public <U> Dataset<U> flatMap(FlatMapFunction<T, U> function, Class<U> result) {
        return flatMap(function, Encoders.of(result));
    }

    public <U> Dataset<U> flatMap(FlatMapFunction<T, U> function, Encoder<U> result) {
        LogicalPlan mapped = ObjectPlans.flatMap(plan, encoder().encoding(), zone(), function, result.encoding());
        return new Dataset<>(session, mapped, Lineage.source(), result);
    }

    /**
     * Replaces all objects by those of a function's iterator. The Dataset is one partition, so each action calls the
     * function once. Both iterators are read on demand.
     */
    public <U> Dataset<U> mapPartitions(MapPartitionsFunction<T, U> function, Encoder<U> result) {
        return IteratorSteps.mapPartitions(this, function, result);
    }

    public <U> Dataset<U> mapPartitions(MapPartitionsFunction<T, U> function, Class<U> result) {
        return mapPartitions(function, Encoders.of(result));
    }

    /** Groups the objects by the key that a function gives each. */
    public <K> KeyValueGroupedDataset<K, T> groupByKey(MapFunction<T, K> function, Encoder<K> key) {
        return KeyValueGroupedDataset.of(this, function, key);
    }

    public <K> KeyValueGroupedDataset<K, T> groupByKey(MapFunction<T, K> function, Class<K> key) {
        return groupByKey(function, Encoders.of(key));
    }

    /** An inner join that keeps each side's objects whole. */
    public <U> Dataset<Tuple2<T, U>> joinWith(Dataset<U> other, Column condition) {
        return joinWith(other, condition, "inner");
    }

    /** Pairs the objects that match. In an outer join the missing side is null. A semi or anti join is an error. */
    public <U> Dataset<Tuple2<T, U>> joinWith(Dataset<U> other, Column condition, String type) {
        return Tuples.join(this, other, condition, type);
    }

    /** Each row as a JSON object, without its NULL fields. */
    public Dataset<String> toJSON() {
        return select(Functions.to_json(Functions.struct(Functions.col("*"))).as("value"))
                .as(Encoders.STRING());
    }

    /** Runs the query, and hands each object to a function, in order and on this thread. */
    public void foreach(ForeachFunction<T> function) {
        Actions.visit(this, "foreach", function);
    }

    /** Calls a function once, on this thread, with an iterator that runs the query as it is read. */
    public void foreachPartition(ForeachPartitionFunction<T> function) {
        IteratorSteps.foreachPartition(this, function);
    }

    /** Runs the query, and combines its objects in order and on this thread. None is an error, SQLSTATE 02000. */
    public T reduce(ReduceFunction<T> function) {
        return Actions.reduce(this, function);
    }

    /** Applies the application's own steps in the middle of a chain. */
    public <U> Dataset<U> transform(Function<Dataset<T>, Dataset<U>> steps) {
        return steps.apply(this);
    }

    // ---- Actions ----

    /** Runs the query and counts its rows. */
    public long count() {
        return toDF().groupBy().count().first().getLong(0);
    }

    /** Runs the query and returns its rows. Rows that outgrow {@code memory_limit} are an error, SQLSTATE 53200. */
    public List<T> collectAsList() {
        return Actions.collect(this, plan);
    }

    /** As {@link #collectAsList}. */
    public T[] collect() {
        return toArray(collectAsList());
    }

    /** The first row. If there is none, that is an error, SQLSTATE 02000. */
    public T first() {
        List<T> rows = takeAsList(1);
        if (rows.isEmpty()) {
            throw new SinterException("02000", "The Dataset has no rows");
        }
        return rows.get(0);
    }

    public T head() {
        return first();
    }

    public T[] head(int rows) {
        return take(rows);
    }

    /** The first rows. */
    public T[] take(int rows) {
        return toArray(takeAsList(rows));
    }

    public List<T> takeAsList(int rows) {
        return Actions.collect(this, toDF().limit(rows).plan);
    }

    /** The last rows, for which all are computed. */
    public T[] tail(int rows) {
        return toArray(Actions.tail(this, rows));
    }

    public boolean isEmpty() {
        return toDF().select().takeAsList(1).isEmpty();
    }

    /**
     * The rows, computed as they are read, so a result of any size fits. The query starts at the first read, and is
     * released at its end or when the stream is closed.
     */
    public Stream<T> stream() {
        return lazily().stream();
    }

    /** As {@link #stream}. A query that is not read to its end holds its memory until the session is closed. */
    public Iterator<T> toLocalIterator() {
        return lazily();
    }

    /** As {@link #stream}, by column and with no object for each row. */
    public Stream<ColumnBatch> batches() {
        StructType columns = schema();
        return new LazyResult<ColumnBatch>(
                        this,
                        plan,
                        RowCursor::nextBatch,
                        cursor -> () -> new ColumnBatch(columns, cursor.batch().copy(), cursor.javaTime()))
                .stream();
    }

    /** Prints the first 20 rows, with cells cut to 20 characters. */
    public void show() {
        show(SHOWN_ROWS);
    }

    public void show(int rows) {
        show(rows, true);
    }

    public void show(boolean truncate) {
        show(SHOWN_ROWS, truncate);
    }

    public void show(int rows, boolean truncate) {
        show(rows, truncate ? SHOWN_CHARACTERS : 0);
    }

    /** Cuts cells to {@code truncate} characters and aligns them right; with 0, leaves them whole and on the left. */
    public void show(int rows, int truncate) {
        show(rows, truncate, false);
    }

    /** With {@code vertical}, prints a line for each value. */
    public void show(int rows, int truncate, boolean vertical) {
        int shown = Math.max(0, Math.min(rows, Integer.MAX_VALUE - 1));
        try (RowCursor cursor = open(toDF().limit(shown + 1).plan, new Cancellation());
                ShownRows text = new ShownRows(cursor, shown, truncate)) {
            System.out.println(vertical ? text.vertical() : text.table());
        }
    }

    /** A writer that saves the rows as files or as a table. */
    public DataFrameWriter<T> write() {
        return new DataFrameWriter<>(this);
    }

    /** A writer for a table, by its name as SQL spells it. */
    public DataFrameWriterV2<T> writeTo(String table) {
        return new DataFrameWriterV2<>(this, table);
    }

    /** A MERGE of these rows into a table, whose columns the condition qualifies with the table's name. */
    public MergeIntoWriter<T> mergeInto(String table, Column condition) {
        return new MergeIntoWriter<>(this, table, null, condition);
    }

    // ---- Plans and profiles ----

    /** Prints the physical plan, in which fused operators are marked {@code *(n)}. */
    public void explain() {
        explain("simple");
    }

    public void explain(boolean extended) {
        explain(extended ? "extended" : "simple");
    }

    /**
     * The mode is simple, extended (the plan at each phase), cost (with estimates), codegen (each stage's Java source) or
     * analyze, which prints {@link #explainAnalyze()}.
     */
    public void explain(String mode) {
        boolean runs = ExplainMode.of(mode) == ExplainMode.ANALYZE;
        System.out.println(runs ? explainAnalyze() : session.state().explain(plan, mode));
    }

    /** Runs the query to its end without keeping its rows, and says what it did, the optimizer's steps included. */
    public QueryMetrics explainAnalyze() {
        return session.state().measure(plan, lineage.provenance(), new Cancellation());
    }

    /**
     * As {@link #explainAnalyze}, and writes the outcome as one HTML page, in the place of any file at the path. A query
     * that fails writes nothing.
     */
    public QueryMetrics profile(Path path) {
        AtomicReference<QueryMetrics> metrics = new AtomicReference<>();
        SaveText.to(Objects.requireNonNull(path, "path"), session.state(), () -> {
            metrics.set(explainAnalyze());
            return ProfilePage.render(Objects.requireNonNull(metrics.get()));
        });
        return Objects.requireNonNull(metrics.get());
    }

    public QueryMetrics profile(String path) {
        return profile(FileReading.path(path));
    }

    // ---- What the steps share ----

    /** An expression that is completed by the Dataset that takes it. */
    interface Deferred {
        Expression takenBy(Dataset<?> rows);
    }

    /** A step's result with this one's type of object. */
    Dataset<T> typed(DataFrame step) {
        return new Dataset<>(session, step.plan, step.lineage, encoder);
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
        return lineage.bind(expression, visible(), this);
    }

    /** The columns, or none while the steps wait for the query around them. */
    List<Attribute> visible() {
        return plan.resolved() ? plan.output() : List.of();
    }

    /** A table that has this Dataset's columns, under their qualifiers. */
    TableRelation relationOver(String name, Table table) {
        return new TableRelation(
                name, table, plan.output().stream().map(Attribute::withNewId).toList());
    }

    /** A plan whose columns stand for this Dataset's by position. */
    DataFrame restated(LogicalPlan analyzed) {
        return new DataFrame(session, analyzed, lineage.derived(plan.output(), analyzed.output()));
    }

    LogicalPlan analyze(LogicalPlan step) {
        if (!plan.resolved() || UnresolvedPlan.readsOuterColumn(step)) {
            return step;
        }
        LogicalPlan whole = lineage.hiddenKeys().isEmpty() ? step : HiddenColumns.showKeysTo(step, this);
        return lineage.outerColumns().isEmpty()
                ? IncrementalAnalysis.analyze(session.state(), whole)
                : session.state().analyzeInside(lineage.outerColumns(), whole);
    }

    DataFrame selected(List<Column> columns) {
        return derive(new Select(items(columns), plan));
    }

    DataFrame deriveByPosition(LogicalPlan step) {
        LogicalPlan analyzed = analyze(step);
        return analyzed.resolved() ? restated(analyzed) : new DataFrame(session, analyzed, lineage.derived());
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

    private static void checkPartitions(int partitions) {
        if (partitions <= 0) {
            throw new SinterException("22023", "The number of partitions must be positive, not " + partitions);
        }
    }

    private <U> Dataset<U> select(Column[] typed, Encoder<U> tuples) {
        return select(Stream.of(typed)
                        .map(column -> Column.of(bind(column.item())))
                        .toArray(Column[]::new))
                .as(tuples);
    }

    ZoneId zone() {
        return session.state().settings().timeZone();
    }

    private LazyResult<T> lazily() {
        return new LazyResult<>(this, encoder.readable(session, plan), RowCursor::next, encoder::reader);
    }

    @SuppressWarnings("unchecked")
    private T[] toArray(List<T> rows) {
        return rows.toArray((T[]) Array.newInstance(encoder.type(), 0));
    }
}
