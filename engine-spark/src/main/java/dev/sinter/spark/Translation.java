package dev.sinter.spark;

import dev.sinter.SinterException;
import dev.sinter.aggregate.AggregateCall;
import dev.sinter.aggregate.Product;
import dev.sinter.context.Dialect;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.printer.Spelling;
import dev.sinter.printer.SqlPrinter;
import dev.sinter.spark.catalog.CatalogSpelling;
import dev.sinter.spark.code.CodeSpelling;
import dev.sinter.spark.code.EngineJars;
import dev.sinter.spark.convert.SparkTypes;
import dev.sinter.spark.query.SparkQuery;
import dev.sinter.spark.source.TableViews;
import dev.sinter.spark.source.UseCheckedParquet;
import dev.sinter.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** Turns a query's plans into Spark's, by way of SQL. It must be used inside {@link SparkQuery#call}. */
final class Translation implements Spelling {
    private final SparkQuery query;

    /** Each is asked in turn about every operator and expression, and registers with the query what it needs. */
    private final List<Spelling> spellings = new ArrayList<>();

    private final DateSpelling dates = new DateSpelling();
    private final TableViews leaves;

    Translation(SparkQuery query) {
        this(query, true);
    }

    /** For a query that only is explained unless it {@code runs}. */
    Translation(SparkQuery query, boolean runs) {
        this.query = query;
        leaves = new TableViews(query, runs);
        EngineJars.addTo(query.spark());
        UseCheckedParquet.installIn(query.spark());
        spellings.add(dates);
        spellings.add(new SessionValueSpelling());
        spellings.add(new CatalogSpelling(query));
        spellings.add(new CodeSpelling(query));
    }

    String sql(LogicalPlan plan) {
        return SqlPrinter.print(leaves.prepare(CodeSpelling.withoutObjects(plan)), this);
    }

    /** Spark's analyzed form of a plan. */
    Dataset<Row> rows(LogicalPlan plan) {
        return analyze(sql(plan), plan);
    }

    /** Refuses a query to which Spark gives other types, since its bytes would be misread. */
    Dataset<Row> analyze(String sql, LogicalPlan plan) {
        Dataset<Row> rows = query.spark().sql(sql);
        StructField[] fields = rows.schema().fields();
        List<Attribute> columns = plan.output();
        if (!columns.isEmpty() && fields.length != columns.size()) {
            throw SinterException.internal("Spark gives " + fields.length + " columns for " + columns);
        }
        for (int i = 0; i < columns.size(); i++) {
            Attribute column = columns.get(i);
            if (!DataType.equalsStructurally(fields[i].dataType(), SparkTypes.toSpark(column.type()), true)) {
                throw SinterException.unsupported("the column " + Names.quote(column.name()) + " on Spark, where it is "
                        + fields[i].dataType().simpleString() + " and not "
                        + column.type().sql());
            }
        }
        return rows;
    }

    @Override
    public Dialect dialect() {
        return query.context().settings().dialect();
    }

    @Override
    public @Nullable Source relation(LogicalPlan operator) {
        for (Spelling spelling : spellings) {
            Source source = spelling.relation(operator);
            if (source != null) {
                return source;
            }
        }
        return leaves.relation(operator);
    }

    @Override
    public @Nullable String call(String name, List<Expression> arguments, Function<Expression, String> operands) {
        if (name.equals("map") && !arguments.isEmpty() && dialect().lastKeyWins()) {
            // Spark would turn a look-up in the bare call into a CASE, in which the first of equal keys wins.
            return "map_concat(map(" + Expression.join(arguments, ", ", operands) + "))";
        }
        return dates.call(name, arguments, operands);
    }

    @Override
    public @Nullable String expression(Expression expression, Function<Expression, String> operands) {
        if (expression instanceof AggregateCall call && call.function() instanceof Product) {
            throw SinterException.unsupported("product on Spark, whose SQL lacks it");
        }
        for (Spelling spelling : spellings) {
            String sql = spelling.expression(expression, operands);
            if (sql != null) {
                return sql;
            }
        }
        return null;
    }
}
