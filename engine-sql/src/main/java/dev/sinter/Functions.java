package dev.sinter;

import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.analysis.unresolved.UnresolvedSign;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Not;
import dev.sinter.parser.SqlParser;
import dev.sinter.plan.LogicalPlan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes columns. The names are Spark's, and {@link #callFunction} and {@link #expr} reach every other SQL function.
 *
 * <pre>{@code
 * import static dev.sinter.Functions.*;
 *
 * orders.groupBy(when(col("amount").gt(100), "large").otherwise("small").as("size")).agg(avg("amount"));
 * }</pre>
 */
public final class Functions {
    private Functions() {}

    /** A column by name: {@code a}, {@code t.a}, {@code *} or {@code t.*}. A name with a dot goes in backquotes. */
    public static Column col(String name) {
        return Column.of(ColumnNames.parse(name));
    }

    /** A constant: null, or any value that a {@link Row} can hold. A column is returned as it is. */
    public static Column lit(@Nullable Object value) {
        return value instanceof Column column ? column : Column.of(JavaLiterals.of(value));
    }

    /** A SQL expression, which may have an alias. */
    public static Column expr(String sql) {
        return Column.of(SqlParser.expression(sql));
    }

    /** Any SQL function, scalar or aggregate, by its name. */
    public static Column callFunction(String name, Column... arguments) {
        return Column.of(new UnresolvedFunction(name, JavaLiterals.all(List.of(arguments))));
    }

    /** Starts a CASE, which {@link Column#when} continues and {@link Column#otherwise} ends. */
    public static Column when(Column condition, @Nullable Object value) {
        return Column.openCase(List.of(condition.operand(), JavaLiterals.of(value)));
    }

    public static Column not(Column condition) {
        return Column.of(new Not(condition.operand()));
    }

    public static Column negate(Column value) {
        return Column.of(new UnresolvedSign(true, value.operand()));
    }

    public static Column asc(String name) {
        return col(name).asc();
    }

    public static Column desc(String name) {
        return col(name).desc();
    }

    /** The number of different values, or combinations of values, without NULLs. */
    public static Column countDistinct(Column first, Column... rest) {
        List<Expression> arguments = JavaLiterals.all(LogicalPlan.concat(List.of(first), List.of(rest)));
        return Column.of(new UnresolvedFunction("count", arguments, true, null, false));
    }

    public static Column countDistinct(String name) {
        return countDistinct(col(name));
    }

    /** The number of values that are not NULL, or with {@code "*"} of rows. */
    public static Column count(Column value) {
        return callFunction("count", value);
    }

    public static Column count(String name) {
        return count(col(name));
    }

    public static Column sum(Column value) {
        return callFunction("sum", value);
    }

    public static Column sum(String name) {
        return sum(col(name));
    }

    public static Column avg(Column value) {
        return callFunction("avg", value);
    }

    public static Column avg(String name) {
        return avg(col(name));
    }

    public static Column min(Column value) {
        return callFunction("min", value);
    }

    public static Column min(String name) {
        return min(col(name));
    }

    public static Column max(Column value) {
        return callFunction("max", value);
    }

    public static Column max(String name) {
        return max(col(name));
    }

    /** A row for each element of an array or entry of a map. It must be a whole column of a select. */
    public static Column explode(Column collection) {
        return callFunction("explode", collection);
    }

    public static Column abs(Column value) {
        return callFunction("abs", value);
    }

    public static Column upper(Column value) {
        return callFunction("upper", value);
    }

    public static Column lower(Column value) {
        return callFunction("lower", value);
    }

    public static Column length(Column value) {
        return callFunction("length", value);
    }

    public static Column year(Column value) {
        return callFunction("year", value);
    }

    public static Column month(Column value) {
        return callFunction("month", value);
    }

    public static Column round(Column value, int scale) {
        return callFunction("round", value, lit(scale));
    }

    public static Column coalesce(Column... values) {
        return callFunction("coalesce", values);
    }

    public static Column concat(Column... values) {
        return callFunction("concat", values);
    }

    public static Column array(Column... values) {
        return callFunction("array", values);
    }

    public static Column concat_ws(String separator, Column... values) {
        return Column.of(new UnresolvedFunction(
                "concat_ws", JavaLiterals.all(LogicalPlan.concat(List.of(lit(separator)), List.of(values)))));
    }
}
