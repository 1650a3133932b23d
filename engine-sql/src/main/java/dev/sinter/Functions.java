package dev.sinter;

import dev.sinter.analysis.unresolved.UnresolvedSign;
import dev.sinter.expression.Not;
import dev.sinter.parser.SqlParser;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes columns. The names and overloads are Spark's, and each family of functions is a superclass, so one static
 * import gives them all. A {@code String} parameter whose name ends in {@code Name} is a column; any other is a value.
 * {@link #callFunction} and {@link #expr} reach every other SQL function.
 *
 * <pre>{@code
 * import static dev.sinter.Functions.*;
 *
 * orders.groupBy(when(col("amount").gt(100), "large").otherwise("small").as("size")).agg(avg("amount"));
 * }</pre>
 */
public final class Functions extends DocumentColumns {
    private Functions() {}

    /** A column by name: {@code a}, {@code t.a}, {@code *} or {@code t.*}. A name with a dot goes in backquotes. */
    public static Column col(String name) {
        return Column.of(ColumnNameParser.parse(name));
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
        return Calls.asInSql(name, arguments);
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

    /** Asks for this side of a join to be the one that is held in a hash table. */
    public static <T> Dataset<T> broadcast(Dataset<T> side) {
        return side.hint("broadcast");
    }

    public static DataFrame broadcast(DataFrame side) {
        return side.hint("broadcast");
    }

    public static Column asc_nulls_first(String name) {
        return col(name).asc_nulls_first();
    }

    public static Column asc_nulls_last(String name) {
        return col(name).asc_nulls_last();
    }

    public static Column assert_true(Column condition) {
        return Calls.call("assert_true", condition);
    }

    public static Column assert_true(Column condition, Column message) {
        return Calls.call("assert_true", condition, message);
    }

    public static Column call_function(String name, Column... arguments) {
        return callFunction(name, arguments);
    }

    public static Column coalesce(Column... values) {
        return Calls.of("coalesce", List.of(values));
    }

    public static Column column(String name) {
        return col(name);
    }

    public static Column current_catalog() {
        return Calls.call("current_catalog");
    }

    public static Column current_database() {
        return Calls.call("current_database");
    }

    public static Column current_schema() {
        return Calls.call("current_schema");
    }

    public static Column current_user() {
        return Calls.call("current_user");
    }

    public static Column input_file_name() {
        return Calls.call("input_file_name");
    }

    public static Column desc_nulls_first(String name) {
        return col(name).desc_nulls_first();
    }

    public static Column desc_nulls_last(String name) {
        return col(name).desc_nulls_last();
    }

    public static Column equal_null(Column left, Column right) {
        return Calls.call("equal_null", left, right);
    }

    public static Column greatest(Column... values) {
        return Calls.of("greatest", List.of(values));
    }

    public static Column greatest(String firstName, String... otherNames) {
        return greatest(Calls.named(firstName, otherNames));
    }

    public static Column ifnull(Column left, Column right) {
        return Calls.call("ifnull", left, right);
    }

    public static Column isnotnull(Column value) {
        return Calls.call("isnotnull", value);
    }

    public static Column isnull(Column value) {
        return Calls.call("isnull", value);
    }

    public static Column least(Column... values) {
        return Calls.of("least", List.of(values));
    }

    public static Column least(String firstName, String... otherNames) {
        return least(Calls.named(firstName, otherNames));
    }

    public static Column monotonically_increasing_id() {
        return Calls.call("monotonically_increasing_id");
    }

    public static Column nullif(Column left, Column right) {
        return Calls.call("nullif", left, right);
    }

    public static Column nullifzero(Column value) {
        return Calls.call("nullifzero", value);
    }

    public static Column nvl(Column left, Column right) {
        return Calls.call("nvl", left, right);
    }

    public static Column nvl2(Column value, Column ifPresent, Column ifNull) {
        return Calls.call("nvl2", value, ifPresent, ifNull);
    }

    public static Column raise_error(Column message) {
        return Calls.call("raise_error", message);
    }

    public static Column session_user() {
        return Calls.call("session_user");
    }

    /** The same as {@link #lit}, which takes lists and maps too. */
    public static Column typedLit(@Nullable Object value) {
        return lit(value);
    }

    /** The same as {@link #lit}, which takes lists and maps too. */
    public static Column typedlit(@Nullable Object value) {
        return lit(value);
    }

    public static Column typeof(Column value) {
        return Calls.call("typeof", value);
    }

    public static Column user() {
        return Calls.call("user");
    }

    public static Column uuid() {
        return Calls.call("uuid");
    }

    public static Column version() {
        return Calls.call("version");
    }

    public static Column zeroifnull(Column value) {
        return Calls.call("zeroifnull", value);
    }
}
