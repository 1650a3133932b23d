package dev.sinter;

import dev.sinter.analysis.unresolved.UnresolvedSign;
import dev.sinter.expression.Not;
import dev.sinter.parser.SqlParser;
import dev.sinter.types.DataType;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiFunction;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoublePredicate;
import java.util.function.DoubleToIntFunction;
import java.util.function.DoubleToLongFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.LongPredicate;
import java.util.function.LongToDoubleFunction;
import java.util.function.LongToIntFunction;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Makes columns. The names and overloads are Spark's. A {@code String} parameter whose name ends in
 * {@code Name} is a column; any other is a value. {@link #callFunction} and {@link #expr} reach every other SQL function.
 *
 * <pre>{@code
 * import static dev.sinter.Functions.*;
 *
 * orders.groupBy(when(col("amount").gt(100), "large").otherwise("small").as("size")).agg(avg("amount"));
 * }</pre>
 */
@SuppressWarnings("overloads") // A cast or the lambda's parameter types choose the form of udf.
public class Functions {
    private static final String DEFAULT_FORMAT = "yyyy-MM-dd HH:mm:ss";

    /** For {@code dev.sinter.sql.functions}, which gives these methods under Spark's name for the class. */
    protected Functions() {}

    // ---- Columns, constants, conditions and the session ----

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

    public static Column input_file_block_start() {
        return Calls.call("input_file_block_start");
    }

    public static Column input_file_block_length() {
        return Calls.call("input_file_block_length");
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

    public static Column spark_partition_id() {
        return Calls.call("spark_partition_id");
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

    public static Column uuid(Column seed) {
        return Calls.call("uuid", seed);
    }

    public static Column version() {
        return Calls.call("version");
    }

    public static Column zeroifnull(Column value) {
        return Calls.call("zeroifnull", value);
    }

    // ---- Aggregates and windows ----

    public static Column any(Column value) {
        return Calls.call("any", value);
    }

    public static Column any_value(Column value) {
        return Calls.call("any_value", value);
    }

    public static Column any_value(Column value, Column ignoreNulls) {
        return Calls.call("any_value", value, ignoreNulls);
    }

    public static Column approx_count_distinct(Column value) {
        return Calls.call("approx_count_distinct", value);
    }

    public static Column approx_count_distinct(String columnName) {
        return Calls.call("approx_count_distinct", col(columnName));
    }

    public static Column approx_count_distinct(Column value, double relativeError) {
        return Calls.call("approx_count_distinct", value, relativeError);
    }

    public static Column approx_count_distinct(String columnName, double relativeError) {
        return Calls.call("approx_count_distinct", col(columnName), relativeError);
    }

    public static Column approx_percentile(Column value, Column percentage, Column accuracy) {
        return Calls.call("approx_percentile", value, percentage, accuracy);
    }

    public static Column array_agg(Column value) {
        return Calls.call("array_agg", value);
    }

    public static Column avg(Column value) {
        return Calls.call("avg", value);
    }

    public static Column avg(String columnName) {
        return Calls.call("avg", col(columnName));
    }

    public static Column bit_and(Column value) {
        return Calls.call("bit_and", value);
    }

    public static Column bit_or(Column value) {
        return Calls.call("bit_or", value);
    }

    public static Column bit_xor(Column value) {
        return Calls.call("bit_xor", value);
    }

    public static Column bitmap_and_agg(Column bitmap) {
        return Calls.call("bitmap_and_agg", bitmap);
    }

    public static Column bitmap_construct_agg(Column position) {
        return Calls.call("bitmap_construct_agg", position);
    }

    public static Column bitmap_or_agg(Column bitmap) {
        return Calls.call("bitmap_or_agg", bitmap);
    }

    public static Column bool_and(Column value) {
        return Calls.call("bool_and", value);
    }

    public static Column bool_or(Column value) {
        return Calls.call("bool_or", value);
    }

    public static Column collect_list(Column value) {
        return Calls.call("collect_list", value);
    }

    public static Column collect_list(String columnName) {
        return Calls.call("collect_list", col(columnName));
    }

    public static Column collect_set(Column value) {
        return Calls.call("collect_set", value);
    }

    public static Column collect_set(String columnName) {
        return Calls.call("collect_set", col(columnName));
    }

    public static Column corr(Column first, Column second) {
        return Calls.call("corr", first, second);
    }

    public static Column corr(String firstName, String secondName) {
        return Calls.call("corr", col(firstName), col(secondName));
    }

    public static Column count(Column value) {
        return Calls.call("count", value);
    }

    @SuppressWarnings("unchecked") // Spark's Java API declares the Long an Object.
    public static TypedColumn<Object, Object> count(String columnName) {
        return (TypedColumn<Object, Object>)
                (TypedColumn<?, ?>) count(col(columnName)).as(Encoders.LONG());
    }

    /** The number of different values, or combinations of values, without NULLs. */
    public static Column countDistinct(Column first, Column... rest) {
        return Calls.distinct("count", Calls.prepend(first, rest));
    }

    public static Column countDistinct(String firstName, String... otherNames) {
        return Calls.distinct("count", List.of(Calls.named(firstName, otherNames)));
    }

    /** The number of different values, or combinations of values, without NULLs. */
    public static Column count_distinct(Column first, Column... rest) {
        return Calls.distinct("count", Calls.prepend(first, rest));
    }

    public static Column count_distinct(String firstName, String... otherNames) {
        return Calls.distinct("count", List.of(Calls.named(firstName, otherNames)));
    }

    public static Column count_if(Column value) {
        return Calls.call("count_if", value);
    }

    public static Column count_min_sketch(Column value, Column error, Column confidence) {
        return count_min_sketch(
                value, error, confidence, lit(ThreadLocalRandom.current().nextLong()));
    }

    public static Column count_min_sketch(Column value, Column error, Column confidence, Column seed) {
        return Calls.call("count_min_sketch", value, error, confidence, seed);
    }

    public static Column covar_pop(Column first, Column second) {
        return Calls.call("covar_pop", first, second);
    }

    public static Column covar_pop(String firstName, String secondName) {
        return Calls.call("covar_pop", col(firstName), col(secondName));
    }

    public static Column covar_samp(Column first, Column second) {
        return Calls.call("covar_samp", first, second);
    }

    public static Column covar_samp(String firstName, String secondName) {
        return Calls.call("covar_samp", col(firstName), col(secondName));
    }

    public static Column cume_dist() {
        return Calls.call("cume_dist");
    }

    public static Column dense_rank() {
        return Calls.call("dense_rank");
    }

    public static Column every(Column value) {
        return Calls.call("every", value);
    }

    public static Column first(Column value) {
        return first(value, false);
    }

    public static Column first(String columnName) {
        return first(col(columnName), false);
    }

    public static Column first(Column value, boolean ignoreNulls) {
        return Calls.ignoringNulls("first", ignoreNulls, value);
    }

    public static Column first(String columnName, boolean ignoreNulls) {
        return first(col(columnName), ignoreNulls);
    }

    public static Column first_value(Column value) {
        return Calls.call("first_value", value);
    }

    public static Column first_value(Column value, Column ignoreNulls) {
        return Calls.call("first_value", value, ignoreNulls);
    }

    public static Column grouping(Column value) {
        return Calls.call("grouping", value);
    }

    public static Column grouping(String columnName) {
        return Calls.call("grouping", col(columnName));
    }

    public static Column grouping_id(Column... columns) {
        return Calls.of("grouping_id", List.of(columns));
    }

    public static Column grouping_id(String firstName, String... otherNames) {
        return grouping_id(Calls.named(firstName, otherNames));
    }

    public static Column histogram_numeric(Column value, Column bins) {
        return Calls.call("histogram_numeric", value, bins);
    }

    public static Column kurtosis(Column value) {
        return Calls.call("kurtosis", value);
    }

    public static Column kurtosis(String columnName) {
        return Calls.call("kurtosis", col(columnName));
    }

    public static Column lag(Column value, int offset) {
        return Calls.call("lag", value, offset, null);
    }

    public static Column lag(String columnName, int offset) {
        return Calls.call("lag", col(columnName), offset, null);
    }

    public static Column lag(Column value, int offset, @Nullable Object otherwise) {
        return Calls.call("lag", value, offset, otherwise);
    }

    public static Column lag(String columnName, int offset, @Nullable Object otherwise) {
        return Calls.call("lag", col(columnName), offset, otherwise);
    }

    public static Column lag(Column value, int offset, @Nullable Object otherwise, boolean ignoreNulls) {
        return Calls.ignoringNulls("lag", ignoreNulls, value, offset, otherwise);
    }

    public static Column last(Column value) {
        return last(value, false);
    }

    public static Column last(String columnName) {
        return last(col(columnName), false);
    }

    public static Column last(Column value, boolean ignoreNulls) {
        return Calls.ignoringNulls("last", ignoreNulls, value);
    }

    public static Column last(String columnName, boolean ignoreNulls) {
        return last(col(columnName), ignoreNulls);
    }

    public static Column last_value(Column value) {
        return Calls.call("last_value", value);
    }

    public static Column last_value(Column value, Column ignoreNulls) {
        return Calls.call("last_value", value, ignoreNulls);
    }

    public static Column lead(Column value, int offset) {
        return Calls.call("lead", value, offset, null);
    }

    public static Column lead(String columnName, int offset) {
        return Calls.call("lead", col(columnName), offset, null);
    }

    public static Column lead(Column value, int offset, @Nullable Object otherwise) {
        return Calls.call("lead", value, offset, otherwise);
    }

    public static Column lead(String columnName, int offset, @Nullable Object otherwise) {
        return Calls.call("lead", col(columnName), offset, otherwise);
    }

    public static Column lead(Column value, int offset, @Nullable Object otherwise, boolean ignoreNulls) {
        return Calls.ignoringNulls("lead", ignoreNulls, value, offset, otherwise);
    }

    public static Column listagg(Column value) {
        return Calls.call("listagg", value);
    }

    public static Column listagg(Column value, Column delimiter) {
        return Calls.call("listagg", value, delimiter);
    }

    public static Column listagg_distinct(Column value) {
        return Calls.distinct("listagg", List.of(value));
    }

    public static Column listagg_distinct(Column value, Column delimiter) {
        return Calls.distinct("listagg", List.of(value, delimiter));
    }

    public static Column max(Column value) {
        return Calls.call("max", value);
    }

    public static Column max(String columnName) {
        return Calls.call("max", col(columnName));
    }

    public static Column max_by(Column value, Column order) {
        return Calls.call("max_by", value, order);
    }

    public static Column max_by(Column value, Column order, Column count) {
        return Calls.call("max_by", value, order, count);
    }

    public static Column max_by(Column value, Column order, int count) {
        return Calls.call("max_by", value, order, count);
    }

    public static Column mean(Column value) {
        return Calls.call("avg", value);
    }

    public static Column mean(String columnName) {
        return Calls.call("avg", col(columnName));
    }

    public static Column median(Column value) {
        return Calls.call("median", value);
    }

    public static Column min(Column value) {
        return Calls.call("min", value);
    }

    public static Column min(String columnName) {
        return Calls.call("min", col(columnName));
    }

    public static Column min_by(Column value, Column order) {
        return Calls.call("min_by", value, order);
    }

    public static Column min_by(Column value, Column order, Column count) {
        return Calls.call("min_by", value, order, count);
    }

    public static Column min_by(Column value, Column order, int count) {
        return Calls.call("min_by", value, order, count);
    }

    public static Column mode(Column value) {
        return Calls.call("mode", value);
    }

    public static Column mode(Column value, boolean deterministic) {
        return Calls.call("mode", value, deterministic);
    }

    public static Column nth_value(Column value, int offset) {
        return Calls.call("nth_value", value, offset);
    }

    public static Column nth_value(Column value, int offset, boolean ignoreNulls) {
        return Calls.ignoringNulls("nth_value", ignoreNulls, value, offset);
    }

    public static Column ntile(int buckets) {
        return Calls.call("ntile", buckets);
    }

    public static Column percent_rank() {
        return Calls.call("percent_rank");
    }

    public static Column percentile(Column value, Column percentage) {
        return Calls.call("percentile", value, percentage);
    }

    public static Column percentile(Column value, Column percentage, Column frequency) {
        return Calls.call("percentile", value, percentage, frequency);
    }

    public static Column percentile_approx(Column value, Column percentage, Column accuracy) {
        return Calls.call("percentile_approx", value, percentage, accuracy);
    }

    public static Column product(Column value) {
        return Calls.call("product", value);
    }

    public static Column rank() {
        return Calls.call("rank");
    }

    public static Column regr_avgx(Column y, Column x) {
        return Calls.call("regr_avgx", y, x);
    }

    public static Column regr_avgy(Column y, Column x) {
        return Calls.call("regr_avgy", y, x);
    }

    public static Column regr_count(Column y, Column x) {
        return Calls.call("regr_count", y, x);
    }

    public static Column regr_intercept(Column y, Column x) {
        return Calls.call("regr_intercept", y, x);
    }

    public static Column regr_r2(Column y, Column x) {
        return Calls.call("regr_r2", y, x);
    }

    public static Column regr_slope(Column y, Column x) {
        return Calls.call("regr_slope", y, x);
    }

    public static Column regr_sxx(Column y, Column x) {
        return Calls.call("regr_sxx", y, x);
    }

    public static Column regr_sxy(Column y, Column x) {
        return Calls.call("regr_sxy", y, x);
    }

    public static Column regr_syy(Column y, Column x) {
        return Calls.call("regr_syy", y, x);
    }

    public static Column row_number() {
        return Calls.call("row_number");
    }

    public static Column skewness(Column value) {
        return Calls.call("skewness", value);
    }

    public static Column skewness(String columnName) {
        return Calls.call("skewness", col(columnName));
    }

    public static Column some(Column value) {
        return Calls.call("some", value);
    }

    public static Column std(Column value) {
        return Calls.call("std", value);
    }

    public static Column stddev(Column value) {
        return Calls.call("stddev", value);
    }

    public static Column stddev(String columnName) {
        return Calls.call("stddev", col(columnName));
    }

    public static Column stddev_pop(Column value) {
        return Calls.call("stddev_pop", value);
    }

    public static Column stddev_pop(String columnName) {
        return Calls.call("stddev_pop", col(columnName));
    }

    public static Column stddev_samp(Column value) {
        return Calls.call("stddev_samp", value);
    }

    public static Column stddev_samp(String columnName) {
        return Calls.call("stddev_samp", col(columnName));
    }

    public static Column string_agg(Column value) {
        return Calls.call("string_agg", value);
    }

    public static Column string_agg(Column value, Column delimiter) {
        return Calls.call("string_agg", value, delimiter);
    }

    public static Column string_agg_distinct(Column value) {
        return Calls.distinct("string_agg", List.of(value));
    }

    public static Column string_agg_distinct(Column value, Column delimiter) {
        return Calls.distinct("string_agg", List.of(value, delimiter));
    }

    public static Column sum(Column value) {
        return Calls.call("sum", value);
    }

    public static Column sum(String columnName) {
        return Calls.call("sum", col(columnName));
    }

    public static Column sumDistinct(Column value) {
        return Calls.distinct("sum", List.of(value));
    }

    public static Column sumDistinct(String columnName) {
        return sumDistinct(col(columnName));
    }

    public static Column sum_distinct(Column value) {
        return Calls.distinct("sum", List.of(value));
    }

    public static Column sum_distinct(String columnName) {
        return sum_distinct(col(columnName));
    }

    public static Column try_avg(Column value) {
        return Calls.call("try_avg", value);
    }

    public static Column try_sum(Column value) {
        return Calls.call("try_sum", value);
    }

    public static Column var_pop(Column value) {
        return Calls.call("var_pop", value);
    }

    public static Column var_pop(String columnName) {
        return Calls.call("var_pop", col(columnName));
    }

    public static Column var_samp(Column value) {
        return Calls.call("var_samp", value);
    }

    public static Column var_samp(String columnName) {
        return Calls.call("var_samp", col(columnName));
    }

    public static Column variance(Column value) {
        return Calls.call("variance", value);
    }

    public static Column variance(String columnName) {
        return Calls.call("variance", col(columnName));
    }

    // ---- Numbers, bits and random values ----

    public static Column abs(Column value) {
        return Calls.call("abs", value);
    }

    public static Column acos(Column value) {
        return Calls.call("acos", value);
    }

    public static Column acos(String columnName) {
        return Calls.call("acos", col(columnName));
    }

    public static Column acosh(Column value) {
        return Calls.call("acosh", value);
    }

    public static Column acosh(String columnName) {
        return Calls.call("acosh", col(columnName));
    }

    public static Column asin(Column value) {
        return Calls.call("asin", value);
    }

    public static Column asin(String columnName) {
        return Calls.call("asin", col(columnName));
    }

    public static Column asinh(Column value) {
        return Calls.call("asinh", value);
    }

    public static Column asinh(String columnName) {
        return Calls.call("asinh", col(columnName));
    }

    public static Column atan(Column value) {
        return Calls.call("atan", value);
    }

    public static Column atan(String columnName) {
        return Calls.call("atan", col(columnName));
    }

    public static Column atan2(Column left, Column right) {
        return Calls.call("atan2", left, right);
    }

    public static Column atan2(Column left, String rightName) {
        return Calls.call("atan2", left, col(rightName));
    }

    public static Column atan2(Column left, double right) {
        return Calls.call("atan2", left, right);
    }

    public static Column atan2(String leftName, Column right) {
        return Calls.call("atan2", col(leftName), right);
    }

    public static Column atan2(String leftName, String rightName) {
        return Calls.call("atan2", col(leftName), col(rightName));
    }

    public static Column atan2(String leftName, double right) {
        return Calls.call("atan2", col(leftName), right);
    }

    public static Column atan2(double left, Column right) {
        return Calls.call("atan2", left, right);
    }

    public static Column atan2(double left, String rightName) {
        return Calls.call("atan2", left, col(rightName));
    }

    public static Column atanh(Column value) {
        return Calls.call("atanh", value);
    }

    public static Column atanh(String columnName) {
        return Calls.call("atanh", col(columnName));
    }

    public static Column bin(Column value) {
        return Calls.call("bin", value);
    }

    public static Column bin(String columnName) {
        return Calls.call("bin", col(columnName));
    }

    public static Column bit_count(Column value) {
        return Calls.call("bit_count", value);
    }

    public static Column bit_get(Column value, Column position) {
        return Calls.call("bit_get", value, position);
    }

    public static Column bitmap_bit_position(Column value) {
        return Calls.call("bitmap_bit_position", value);
    }

    public static Column bitmap_bucket_number(Column value) {
        return Calls.call("bitmap_bucket_number", value);
    }

    public static Column bitmap_count(Column bitmap) {
        return Calls.call("bitmap_count", bitmap);
    }

    public static Column bitwise_not(Column value) {
        return Calls.call("~", value);
    }

    public static Column bround(Column value) {
        return Calls.call("bround", value, 0);
    }

    public static Column bround(Column value, int scale) {
        return Calls.call("bround", value, scale);
    }

    public static Column bround(Column value, Column scale) {
        return Calls.call("bround", value, scale);
    }

    public static Column cbrt(Column value) {
        return Calls.call("cbrt", value);
    }

    public static Column cbrt(String columnName) {
        return Calls.call("cbrt", col(columnName));
    }

    public static Column ceil(Column value) {
        return Calls.call("ceil", value);
    }

    public static Column ceil(String columnName) {
        return Calls.call("ceil", col(columnName));
    }

    public static Column ceil(Column value, Column scale) {
        return Calls.call("ceil", value, scale);
    }

    public static Column ceiling(Column value) {
        return Calls.call("ceiling", value);
    }

    public static Column ceiling(Column value, Column scale) {
        return Calls.call("ceiling", value, scale);
    }

    public static Column conv(Column number, int fromBase, int toBase) {
        return Calls.call("conv", number, fromBase, toBase);
    }

    public static Column cos(Column value) {
        return Calls.call("cos", value);
    }

    public static Column cos(String columnName) {
        return Calls.call("cos", col(columnName));
    }

    public static Column cosh(Column value) {
        return Calls.call("cosh", value);
    }

    public static Column cosh(String columnName) {
        return Calls.call("cosh", col(columnName));
    }

    public static Column cot(Column value) {
        return Calls.call("cot", value);
    }

    public static Column csc(Column value) {
        return Calls.call("csc", value);
    }

    public static Column degrees(Column value) {
        return Calls.call("degrees", value);
    }

    public static Column degrees(String columnName) {
        return Calls.call("degrees", col(columnName));
    }

    public static Column e() {
        return Calls.call("e");
    }

    public static Column exp(Column value) {
        return Calls.call("exp", value);
    }

    public static Column exp(String columnName) {
        return Calls.call("exp", col(columnName));
    }

    public static Column expm1(Column value) {
        return Calls.call("expm1", value);
    }

    public static Column expm1(String columnName) {
        return Calls.call("expm1", col(columnName));
    }

    public static Column factorial(Column value) {
        return Calls.call("factorial", value);
    }

    public static Column floor(Column value) {
        return Calls.call("floor", value);
    }

    public static Column floor(String columnName) {
        return Calls.call("floor", col(columnName));
    }

    public static Column floor(Column value, Column scale) {
        return Calls.call("floor", value, scale);
    }

    public static Column getbit(Column value, Column position) {
        return Calls.call("getbit", value, position);
    }

    public static Column hex(Column value) {
        return Calls.call("hex", value);
    }

    public static Column hypot(Column left, Column right) {
        return Calls.call("hypot", left, right);
    }

    public static Column hypot(Column left, String rightName) {
        return Calls.call("hypot", left, col(rightName));
    }

    public static Column hypot(Column left, double right) {
        return Calls.call("hypot", left, right);
    }

    public static Column hypot(String leftName, Column right) {
        return Calls.call("hypot", col(leftName), right);
    }

    public static Column hypot(String leftName, String rightName) {
        return Calls.call("hypot", col(leftName), col(rightName));
    }

    public static Column hypot(String leftName, double right) {
        return Calls.call("hypot", col(leftName), right);
    }

    public static Column hypot(double left, Column right) {
        return Calls.call("hypot", left, right);
    }

    public static Column hypot(double left, String rightName) {
        return Calls.call("hypot", left, col(rightName));
    }

    public static Column isnan(Column value) {
        return Calls.call("isnan", value);
    }

    public static Column ln(Column value) {
        return Calls.call("ln", value);
    }

    public static Column log(Column value) {
        return Calls.call("ln", value);
    }

    public static Column log(String columnName) {
        return Calls.call("ln", col(columnName));
    }

    public static Column log(double base, Column value) {
        return Calls.call("log", base, value);
    }

    public static Column log(double base, String columnName) {
        return Calls.call("log", base, col(columnName));
    }

    public static Column log10(Column value) {
        return Calls.call("log10", value);
    }

    public static Column log10(String columnName) {
        return Calls.call("log10", col(columnName));
    }

    public static Column log1p(Column value) {
        return Calls.call("log1p", value);
    }

    public static Column log1p(String columnName) {
        return Calls.call("log1p", col(columnName));
    }

    public static Column log2(Column value) {
        return Calls.call("log2", value);
    }

    public static Column log2(String columnName) {
        return Calls.call("log2", col(columnName));
    }

    public static Column nanvl(Column left, Column right) {
        return Calls.call("nanvl", left, right);
    }

    public static Column negative(Column value) {
        return Calls.call("negative", value);
    }

    public static Column pi() {
        return Calls.call("pi");
    }

    public static Column pmod(Column left, Column right) {
        return Calls.call("pmod", left, right);
    }

    public static Column positive(Column value) {
        return Calls.call("positive", value);
    }

    public static Column pow(Column base, Column exponent) {
        return Calls.call("power", base, exponent);
    }

    public static Column pow(Column base, String exponentName) {
        return Calls.call("power", base, col(exponentName));
    }

    public static Column pow(Column base, double exponent) {
        return Calls.call("power", base, exponent);
    }

    public static Column pow(String baseName, Column exponent) {
        return Calls.call("power", col(baseName), exponent);
    }

    public static Column pow(String baseName, String exponentName) {
        return Calls.call("power", col(baseName), col(exponentName));
    }

    public static Column pow(String baseName, double exponent) {
        return Calls.call("power", col(baseName), exponent);
    }

    public static Column pow(double base, Column exponent) {
        return Calls.call("power", base, exponent);
    }

    public static Column pow(double base, String exponentName) {
        return Calls.call("power", base, col(exponentName));
    }

    public static Column power(Column base, Column exponent) {
        return Calls.call("power", base, exponent);
    }

    public static Column radians(Column value) {
        return Calls.call("radians", value);
    }

    public static Column radians(String columnName) {
        return Calls.call("radians", col(columnName));
    }

    public static Column rand() {
        return Calls.call("rand");
    }

    public static Column rand(long seed) {
        return Calls.call("rand", seed);
    }

    public static Column randn() {
        return Calls.call("randn");
    }

    public static Column randn(long seed) {
        return Calls.call("randn", seed);
    }

    public static Column random() {
        return Calls.call("random");
    }

    public static Column random(Column seed) {
        return Calls.call("random", seed);
    }

    public static Column rint(Column value) {
        return Calls.call("rint", value);
    }

    public static Column rint(String columnName) {
        return Calls.call("rint", col(columnName));
    }

    public static Column round(Column value) {
        return Calls.call("round", value, 0);
    }

    public static Column round(Column value, int scale) {
        return Calls.call("round", value, scale);
    }

    public static Column round(Column value, Column scale) {
        return Calls.call("round", value, scale);
    }

    public static Column sec(Column value) {
        return Calls.call("sec", value);
    }

    public static Column shiftleft(Column value, int bits) {
        return Calls.call("shiftleft", value, bits);
    }

    public static Column shiftright(Column value, int bits) {
        return Calls.call("shiftright", value, bits);
    }

    public static Column shiftrightunsigned(Column value, int bits) {
        return Calls.call("shiftrightunsigned", value, bits);
    }

    public static Column sign(Column value) {
        return Calls.call("sign", value);
    }

    public static Column signum(Column value) {
        return Calls.call("signum", value);
    }

    public static Column signum(String columnName) {
        return Calls.call("signum", col(columnName));
    }

    public static Column sin(Column value) {
        return Calls.call("sin", value);
    }

    public static Column sin(String columnName) {
        return Calls.call("sin", col(columnName));
    }

    public static Column sinh(Column value) {
        return Calls.call("sinh", value);
    }

    public static Column sinh(String columnName) {
        return Calls.call("sinh", col(columnName));
    }

    public static Column sqrt(Column value) {
        return Calls.call("sqrt", value);
    }

    public static Column sqrt(String columnName) {
        return Calls.call("sqrt", col(columnName));
    }

    public static Column tan(Column value) {
        return Calls.call("tan", value);
    }

    public static Column tan(String columnName) {
        return Calls.call("tan", col(columnName));
    }

    public static Column tanh(Column value) {
        return Calls.call("tanh", value);
    }

    public static Column tanh(String columnName) {
        return Calls.call("tanh", col(columnName));
    }

    public static Column try_add(Column left, Column right) {
        return Calls.call("try_add", left, right);
    }

    public static Column try_divide(Column left, Column right) {
        return Calls.call("try_divide", left, right);
    }

    public static Column try_mod(Column left, Column right) {
        return Calls.call("try_mod", left, right);
    }

    public static Column try_multiply(Column left, Column right) {
        return Calls.call("try_multiply", left, right);
    }

    public static Column try_subtract(Column left, Column right) {
        return Calls.call("try_subtract", left, right);
    }

    public static Column unhex(Column value) {
        return Calls.call("unhex", value);
    }

    public static Column uniform(Column low, Column high) {
        return Calls.call("uniform", low, high);
    }

    public static Column uniform(Column low, Column high, Column seed) {
        return Calls.call("uniform", low, high, seed);
    }

    public static Column width_bucket(Column value, Column low, Column high, Column buckets) {
        return Calls.call("width_bucket", value, low, high, buckets);
    }

    // ---- Strings, binaries and patterns ----

    public static Column aes_decrypt(Column value, Column key) {
        return Calls.call("aes_decrypt", value, key);
    }

    public static Column aes_decrypt(Column value, Column key, Column mode) {
        return Calls.call("aes_decrypt", value, key, mode);
    }

    public static Column aes_decrypt(Column value, Column key, Column mode, Column padding) {
        return Calls.call("aes_decrypt", value, key, mode, padding);
    }

    public static Column aes_decrypt(Column value, Column key, Column mode, Column padding, Column associated) {
        return Calls.call("aes_decrypt", value, key, mode, padding, associated);
    }

    public static Column aes_encrypt(Column value, Column key) {
        return Calls.call("aes_encrypt", value, key);
    }

    public static Column aes_encrypt(Column value, Column key, Column mode) {
        return Calls.call("aes_encrypt", value, key, mode);
    }

    public static Column aes_encrypt(Column value, Column key, Column mode, Column padding) {
        return Calls.call("aes_encrypt", value, key, mode, padding);
    }

    public static Column aes_encrypt(Column value, Column key, Column mode, Column padding, Column vector) {
        return Calls.call("aes_encrypt", value, key, mode, padding, vector);
    }

    public static Column aes_encrypt(
            Column value, Column key, Column mode, Column padding, Column vector, Column associated) {
        return Calls.call("aes_encrypt", value, key, mode, padding, vector, associated);
    }

    public static Column ascii(Column text) {
        return Calls.call("ascii", text);
    }

    public static Column base64(Column text) {
        return Calls.call("base64", text);
    }

    public static Column bit_length(Column text) {
        return Calls.call("bit_length", text);
    }

    public static Column btrim(Column text) {
        return Calls.call("btrim", text);
    }

    public static Column btrim(Column text, Column characters) {
        return Calls.call("btrim", text, characters);
    }

    public static Column char_length(Column text) {
        return Calls.call("char_length", text);
    }

    public static Column character_length(Column text) {
        return Calls.call("character_length", text);
    }

    public static Column chr(Column code) {
        return Calls.call("chr", code);
    }

    public static Column concat(Column... values) {
        return Calls.of("concat", List.of(values));
    }

    public static Column concat_ws(String separator, Column... values) {
        return Calls.of("concat_ws", Calls.prepend(separator, values));
    }

    public static Column contains(Column text, Column part) {
        return Calls.call("contains", text, part);
    }

    public static Column crc32(Column text) {
        return Calls.call("crc32", text);
    }

    public static Column decode(Column value, String charset) {
        return Calls.call("decode", value, charset);
    }

    public static Column elt(Column... values) {
        return Calls.of("elt", List.of(values));
    }

    public static Column encode(Column value, String charset) {
        return Calls.call("encode", value, charset);
    }

    public static Column endswith(Column text, Column part) {
        return Calls.call("endswith", text, part);
    }

    public static Column find_in_set(Column text, Column list) {
        return Calls.call("find_in_set", text, list);
    }

    public static Column format_number(Column number, int decimals) {
        return Calls.call("format_number", number, decimals);
    }

    public static Column format_string(String format, Column... values) {
        return Calls.of("format_string", Calls.prepend(format, values));
    }

    public static Column from_base32(Column text) {
        return Calls.call("from_base32", text);
    }

    public static Column hash(Column... values) {
        return Calls.of("hash", List.of(values));
    }

    public static Column hmac(Column key, Column message) {
        return Calls.call("hmac", key, message);
    }

    public static Column hmac(Column key, Column message, Column algorithm) {
        return Calls.call("hmac", key, message, algorithm);
    }

    public static Column ilike(Column text, Column pattern) {
        return Calls.call("ilike", text, pattern);
    }

    public static Column ilike(Column text, Column pattern, Column escape) {
        return Calls.call("ilike", text, pattern, escape);
    }

    public static Column initcap(Column text) {
        return Calls.call("initcap", text);
    }

    public static Column instr(Column text, String part) {
        return Calls.call("instr", text, part);
    }

    public static Column instr(Column text, Column part) {
        return Calls.call("instr", text, part);
    }

    public static Column is_valid_utf8(Column text) {
        return Calls.call("is_valid_utf8", text);
    }

    public static Column jaro_winkler_similarity(Column left, Column right) {
        return Calls.call("jaro_winkler_similarity", left, right);
    }

    public static Column lcase(Column text) {
        return Calls.call("lcase", text);
    }

    public static Column left(Column text, Column length) {
        return Calls.call("left", text, length);
    }

    public static Column len(Column text) {
        return Calls.call("len", text);
    }

    public static Column length(Column text) {
        return Calls.call("length", text);
    }

    public static Column levenshtein(Column left, Column right) {
        return Calls.call("levenshtein", left, right);
    }

    public static Column levenshtein(Column left, Column right, int threshold) {
        return Calls.call("levenshtein", left, right, threshold);
    }

    public static Column like(Column text, Column pattern) {
        return Calls.call("like", text, pattern);
    }

    public static Column like(Column text, Column pattern, Column escape) {
        return Calls.call("like", text, pattern, escape);
    }

    public static Column locate(String part, Column text) {
        return Calls.call("locate", part, text, 1);
    }

    public static Column locate(String part, Column text, int start) {
        return Calls.call("locate", part, text, start);
    }

    public static Column lower(Column text) {
        return Calls.call("lower", text);
    }

    public static Column lpad(Column text, int length, String padding) {
        return Calls.call("lpad", text, length, padding);
    }

    public static Column lpad(Column text, int length, byte[] padding) {
        return Calls.call("lpad", text, length, padding);
    }

    public static Column lpad(Column text, Column length, Column padding) {
        return Calls.call("lpad", text, length, padding);
    }

    public static Column ltrim(Column text) {
        return Calls.call("ltrim", text);
    }

    public static Column ltrim(Column text, String characters) {
        return Calls.call("ltrim", text, characters);
    }

    public static Column ltrim(Column text, Column characters) {
        return Calls.call("ltrim", text, characters);
    }

    public static Column make_valid_utf8(Column text) {
        return Calls.call("make_valid_utf8", text);
    }

    public static Column mask(Column text) {
        return Calls.call("mask", text);
    }

    public static Column mask(Column text, Column upper) {
        return Calls.call("mask", text, upper);
    }

    public static Column mask(Column text, Column upper, Column lower) {
        return Calls.call("mask", text, upper, lower);
    }

    public static Column mask(Column text, Column upper, Column lower, Column digit) {
        return Calls.call("mask", text, upper, lower, digit);
    }

    public static Column mask(Column text, Column upper, Column lower, Column digit, Column other) {
        return Calls.call("mask", text, upper, lower, digit, other);
    }

    public static Column md5(Column text) {
        return Calls.call("md5", text);
    }

    public static Column octet_length(Column text) {
        return Calls.call("octet_length", text);
    }

    public static Column overlay(Column text, Column replacement, Column position) {
        return Calls.call("overlay", text, replacement, position, -1);
    }

    public static Column overlay(Column text, Column replacement, Column position, Column length) {
        return Calls.call("overlay", text, replacement, position, length);
    }

    public static Column parse_url(Column url, Column part) {
        return Calls.call("parse_url", url, part);
    }

    public static Column parse_url(Column url, Column part, Column key) {
        return Calls.call("parse_url", url, part, key);
    }

    public static Column position(Column part, Column text) {
        return Calls.call("position", part, text);
    }

    public static Column position(Column part, Column text, Column start) {
        return Calls.call("position", part, text, start);
    }

    public static Column printf(Column format, Column... values) {
        return Calls.of("printf", Calls.prepend(format, values));
    }

    public static Column quote(Column text) {
        return Calls.call("quote", text);
    }

    public static Column randstr(Column length) {
        return Calls.call("randstr", length);
    }

    public static Column randstr(Column length, Column seed) {
        return Calls.call("randstr", length, seed);
    }

    public static Column regexp(Column text, Column pattern) {
        return Calls.call("regexp", text, pattern);
    }

    public static Column regexp_count(Column text, Column pattern) {
        return Calls.call("regexp_count", text, pattern);
    }

    public static Column regexp_extract(Column text, String pattern, int group) {
        return Calls.call("regexp_extract", text, pattern, group);
    }

    public static Column regexp_extract_all(Column text, Column pattern) {
        return Calls.call("regexp_extract_all", text, pattern);
    }

    public static Column regexp_extract_all(Column text, Column pattern, Column group) {
        return Calls.call("regexp_extract_all", text, pattern, group);
    }

    public static Column regexp_instr(Column text, Column pattern) {
        return Calls.call("regexp_instr", text, pattern);
    }

    public static Column regexp_instr(Column text, Column pattern, Column group) {
        return Calls.call("regexp_instr", text, pattern, group);
    }

    public static Column regexp_like(Column text, Column pattern) {
        return Calls.call("regexp_like", text, pattern);
    }

    public static Column regexp_replace(Column text, String pattern, String replacement) {
        return Calls.call("regexp_replace", text, pattern, replacement, 1);
    }

    public static Column regexp_replace(Column text, String pattern, String replacement, int position) {
        return Calls.call("regexp_replace", text, pattern, replacement, position);
    }

    public static Column regexp_replace(Column text, Column pattern, Column replacement, Column position) {
        return Calls.call("regexp_replace", text, pattern, replacement, position);
    }

    public static Column regexp_replace(Column text, Column pattern, Column replacement) {
        return Calls.call("regexp_replace", text, pattern, replacement, 1);
    }

    public static Column regexp_substr(Column text, Column pattern) {
        return Calls.call("regexp_substr", text, pattern);
    }

    public static Column repeat(Column text, int times) {
        return Calls.call("repeat", text, times);
    }

    public static Column repeat(Column text, Column times) {
        return Calls.call("repeat", text, times);
    }

    public static Column replace(Column text, Column search) {
        return Calls.call("replace", text, search);
    }

    public static Column replace(Column text, Column search, Column replacement) {
        return Calls.call("replace", text, search, replacement);
    }

    public static Column right(Column text, Column length) {
        return Calls.call("right", text, length);
    }

    public static Column rlike(Column text, Column pattern) {
        return Calls.call("rlike", text, pattern);
    }

    public static Column rpad(Column text, int length, String padding) {
        return Calls.call("rpad", text, length, padding);
    }

    public static Column rpad(Column text, int length, byte[] padding) {
        return Calls.call("rpad", text, length, padding);
    }

    public static Column rpad(Column text, Column length, Column padding) {
        return Calls.call("rpad", text, length, padding);
    }

    public static Column rtrim(Column text) {
        return Calls.call("rtrim", text);
    }

    public static Column rtrim(Column text, String characters) {
        return Calls.call("rtrim", text, characters);
    }

    public static Column rtrim(Column text, Column characters) {
        return Calls.call("rtrim", text, characters);
    }

    public static Column sentences(Column text) {
        return Calls.call("sentences", text);
    }

    public static Column sentences(Column text, Column language) {
        return Calls.call("sentences", text, language);
    }

    public static Column sentences(Column text, Column language, Column country) {
        return Calls.call("sentences", text, language, country);
    }

    public static Column sha(Column text) {
        return Calls.call("sha", text);
    }

    public static Column sha1(Column text) {
        return Calls.call("sha1", text);
    }

    public static Column sha2(Column bytes, int bits) {
        return Calls.call("sha2", bytes, bits);
    }

    public static Column soundex(Column text) {
        return Calls.call("soundex", text);
    }

    public static Column split(Column text, String pattern) {
        return Calls.call("split", text, pattern, -1);
    }

    public static Column split(Column text, Column pattern) {
        return Calls.call("split", text, pattern, -1);
    }

    public static Column split(Column text, String pattern, int limit) {
        return Calls.call("split", text, pattern, limit);
    }

    public static Column split(Column text, Column pattern, Column limit) {
        return Calls.call("split", text, pattern, limit);
    }

    public static Column split_part(Column text, Column delimiter, Column part) {
        return Calls.call("split_part", text, delimiter, part);
    }

    public static Column startswith(Column text, Column part) {
        return Calls.call("startswith", text, part);
    }

    public static Column substr(Column text, Column start) {
        return Calls.call("substr", text, start);
    }

    public static Column substr(Column text, Column start, Column length) {
        return Calls.call("substr", text, start, length);
    }

    public static Column substring(Column text, int start, int length) {
        return Calls.call("substring", text, start, length);
    }

    public static Column substring(Column text, Column start, Column length) {
        return Calls.call("substring", text, start, length);
    }

    public static Column substring_index(Column text, String delimiter, int count) {
        return Calls.call("substring_index", text, delimiter, count);
    }

    public static Column to_base32(Column text) {
        return Calls.call("to_base32", text);
    }

    public static Column to_binary(Column text) {
        return Calls.call("to_binary", text);
    }

    public static Column to_binary(Column text, Column format) {
        return Calls.call("to_binary", text, format);
    }

    public static Column to_char(Column value, Column format) {
        return Calls.call("to_char", value, format);
    }

    public static Column to_number(Column value, Column format) {
        return Calls.call("to_number", value, format);
    }

    public static Column to_varchar(Column value, Column format) {
        return Calls.call("to_varchar", value, format);
    }

    public static Column translate(Column text, String from, String to) {
        return Calls.call("translate", text, from, to);
    }

    public static Column trim(Column text) {
        return Calls.call("trim", text);
    }

    public static Column trim(Column text, String characters) {
        return Calls.call("trim", text, characters);
    }

    public static Column trim(Column text, Column characters) {
        return Calls.call("trim", text, characters);
    }

    public static Column try_aes_decrypt(Column value, Column key) {
        return Calls.call("try_aes_decrypt", value, key);
    }

    public static Column try_aes_decrypt(Column value, Column key, Column mode) {
        return Calls.call("try_aes_decrypt", value, key, mode);
    }

    public static Column try_aes_decrypt(Column value, Column key, Column mode, Column padding) {
        return Calls.call("try_aes_decrypt", value, key, mode, padding);
    }

    public static Column try_aes_decrypt(Column value, Column key, Column mode, Column padding, Column associated) {
        return Calls.call("try_aes_decrypt", value, key, mode, padding, associated);
    }

    public static Column try_parse_url(Column url, Column part) {
        return Calls.call("try_parse_url", url, part);
    }

    public static Column try_parse_url(Column url, Column part, Column key) {
        return Calls.call("try_parse_url", url, part, key);
    }

    public static Column try_to_binary(Column text) {
        return Calls.call("try_to_binary", text);
    }

    public static Column try_to_binary(Column text, Column format) {
        return Calls.call("try_to_binary", text, format);
    }

    public static Column try_to_number(Column value, Column format) {
        return Calls.call("try_to_number", value, format);
    }

    public static Column try_url_decode(Column text) {
        return Calls.call("try_url_decode", text);
    }

    public static Column try_validate_utf8(Column text) {
        return Calls.call("try_validate_utf8", text);
    }

    public static Column ucase(Column text) {
        return Calls.call("ucase", text);
    }

    public static Column unbase64(Column text) {
        return Calls.call("unbase64", text);
    }

    public static Column upper(Column text) {
        return Calls.call("upper", text);
    }

    public static Column url_decode(Column text) {
        return Calls.call("url_decode", text);
    }

    public static Column url_encode(Column text) {
        return Calls.call("url_encode", text);
    }

    public static Column validate_utf8(Column text) {
        return Calls.call("validate_utf8", text);
    }

    public static Column xxhash64(Column... values) {
        return Calls.of("xxhash64", List.of(values));
    }

    // ---- Dates, times and intervals ----

    public static Column add_months(Column start, int months) {
        return Calls.call("add_months", start, months);
    }

    public static Column add_months(Column start, Column months) {
        return Calls.call("add_months", start, months);
    }

    public static Column convert_timezone(Column target, Column time) {
        return Calls.call("convert_timezone", target, time);
    }

    public static Column convert_timezone(Column source, Column target, Column time) {
        return Calls.call("convert_timezone", source, target, time);
    }

    public static Column curdate() {
        return Calls.call("curdate");
    }

    public static Column current_date() {
        return Calls.call("current_date");
    }

    public static Column current_time() {
        return Calls.call("current_time");
    }

    public static Column current_time(int precision) {
        return Calls.call("current_time", precision);
    }

    public static Column current_timestamp() {
        return Calls.call("current_timestamp");
    }

    public static Column current_timezone() {
        return Calls.call("current_timezone");
    }

    public static Column date_add(Column start, int days) {
        return Calls.call("date_add", start, days);
    }

    public static Column date_add(Column start, Column days) {
        return Calls.call("date_add", start, days);
    }

    public static Column date_diff(Column end, Column start) {
        return Calls.call("date_diff", end, start);
    }

    public static Column date_format(Column time, String format) {
        return Calls.call("date_format", time, format);
    }

    public static Column date_from_unix_date(Column count) {
        return Calls.call("date_from_unix_date", count);
    }

    public static Column date_part(Column field, Column source) {
        return Calls.call("date_part", field, source);
    }

    public static Column date_sub(Column start, int days) {
        return Calls.call("date_sub", start, days);
    }

    public static Column date_sub(Column start, Column days) {
        return Calls.call("date_sub", start, days);
    }

    public static Column date_trunc(String unit, Column time) {
        return Calls.call("date_trunc", unit, time);
    }

    public static Column dateadd(Column start, Column days) {
        return Calls.call("dateadd", start, days);
    }

    public static Column datediff(Column end, Column start) {
        return Calls.call("datediff", end, start);
    }

    public static Column datepart(Column field, Column source) {
        return Calls.call("datepart", field, source);
    }

    public static Column day(Column time) {
        return Calls.call("day", time);
    }

    public static Column dayname(Column time) {
        return Calls.call("dayname", time);
    }

    public static Column dayofmonth(Column time) {
        return Calls.call("dayofmonth", time);
    }

    public static Column dayofweek(Column time) {
        return Calls.call("dayofweek", time);
    }

    public static Column dayofyear(Column time) {
        return Calls.call("dayofyear", time);
    }

    public static Column extract(Column field, Column source) {
        return Calls.call("extract", field, source);
    }

    public static Column from_unixtime(Column seconds) {
        return Calls.call("from_unixtime", seconds, DEFAULT_FORMAT);
    }

    public static Column from_unixtime(Column seconds, String format) {
        return Calls.call("from_unixtime", seconds, format);
    }

    public static Column from_utc_timestamp(Column time, String zone) {
        return Calls.call("from_utc_timestamp", time, zone);
    }

    public static Column from_utc_timestamp(Column time, Column zone) {
        return Calls.call("from_utc_timestamp", time, zone);
    }

    public static Column hour(Column time) {
        return Calls.call("hour", time);
    }

    public static Column last_day(Column time) {
        return Calls.call("last_day", time);
    }

    public static Column localtimestamp() {
        return Calls.call("localtimestamp");
    }

    public static Column make_date(Column year, Column month, Column day) {
        return Calls.call("make_date", year, month, day);
    }

    public static Column make_dt_interval() {
        return Calls.call("make_dt_interval");
    }

    public static Column make_dt_interval(Column days) {
        return Calls.call("make_dt_interval", days);
    }

    public static Column make_dt_interval(Column days, Column hours) {
        return Calls.call("make_dt_interval", days, hours);
    }

    public static Column make_dt_interval(Column days, Column hours, Column minutes) {
        return Calls.call("make_dt_interval", days, hours, minutes);
    }

    public static Column make_dt_interval(Column days, Column hours, Column minutes, Column seconds) {
        return Calls.call("make_dt_interval", days, hours, minutes, seconds);
    }

    public static Column make_interval() {
        return Calls.call("make_interval");
    }

    public static Column make_interval(Column years) {
        return Calls.call("make_interval", years);
    }

    public static Column make_interval(Column years, Column months) {
        return Calls.call("make_interval", years, months);
    }

    public static Column make_interval(Column years, Column months, Column weeks) {
        return Calls.call("make_interval", years, months, weeks);
    }

    public static Column make_interval(Column years, Column months, Column weeks, Column days) {
        return Calls.call("make_interval", years, months, weeks, days);
    }

    public static Column make_interval(Column years, Column months, Column weeks, Column days, Column hours) {
        return Calls.call("make_interval", years, months, weeks, days, hours);
    }

    public static Column make_interval(
            Column years, Column months, Column weeks, Column days, Column hours, Column minutes) {
        return Calls.call("make_interval", years, months, weeks, days, hours, minutes);
    }

    public static Column make_interval(
            Column years, Column months, Column weeks, Column days, Column hours, Column minutes, Column seconds) {
        return Calls.call("make_interval", years, months, weeks, days, hours, minutes, seconds);
    }

    public static Column make_time(Column hour, Column minute, Column second) {
        return Calls.call("make_time", hour, minute, second);
    }

    public static Column make_timestamp(Column date, Column time) {
        return Calls.call("make_timestamp", date, time);
    }

    public static Column make_timestamp(Column date, Column time, Column zone) {
        return Calls.call("make_timestamp", date, time, zone);
    }

    public static Column make_timestamp(
            Column year, Column month, Column day, Column hour, Column minute, Column second) {
        return Calls.call("make_timestamp", year, month, day, hour, minute, second);
    }

    public static Column make_timestamp(
            Column year, Column month, Column day, Column hour, Column minute, Column second, Column zone) {
        return Calls.call("make_timestamp", year, month, day, hour, minute, second, zone);
    }

    public static Column make_timestamp_ltz(
            Column year, Column month, Column day, Column hour, Column minute, Column second) {
        return Calls.call("make_timestamp_ltz", year, month, day, hour, minute, second);
    }

    public static Column make_timestamp_ltz(
            Column year, Column month, Column day, Column hour, Column minute, Column second, Column zone) {
        return Calls.call("make_timestamp_ltz", year, month, day, hour, minute, second, zone);
    }

    public static Column make_timestamp_ntz(Column date, Column time) {
        return Calls.call("make_timestamp_ntz", date, time);
    }

    public static Column make_timestamp_ntz(
            Column year, Column month, Column day, Column hour, Column minute, Column second) {
        return Calls.call("make_timestamp_ntz", year, month, day, hour, minute, second);
    }

    public static Column make_ym_interval() {
        return Calls.call("make_ym_interval");
    }

    public static Column make_ym_interval(Column years) {
        return Calls.call("make_ym_interval", years);
    }

    public static Column make_ym_interval(Column years, Column months) {
        return Calls.call("make_ym_interval", years, months);
    }

    public static Column minute(Column time) {
        return Calls.call("minute", time);
    }

    public static Column month(Column time) {
        return Calls.call("month", time);
    }

    public static Column monthname(Column time) {
        return Calls.call("monthname", time);
    }

    public static Column months_between(Column end, Column start) {
        return Calls.call("months_between", end, start, true);
    }

    public static Column months_between(Column end, Column start, boolean roundOff) {
        return Calls.call("months_between", end, start, roundOff);
    }

    public static Column next_day(Column date, String dayOfWeek) {
        return Calls.call("next_day", date, dayOfWeek);
    }

    public static Column next_day(Column date, Column dayOfWeek) {
        return Calls.call("next_day", date, dayOfWeek);
    }

    public static Column now() {
        return Calls.call("now");
    }

    public static Column quarter(Column time) {
        return Calls.call("quarter", time);
    }

    public static Column second(Column time) {
        return Calls.call("second", time);
    }

    public static Column time_bucket(Column size, Column time) {
        return Calls.call("time_bucket", size, time);
    }

    public static Column time_bucket(Column size, Column time, Column origin) {
        return Calls.call("time_bucket", size, time, origin);
    }

    public static Column timestamp_add(String unit, Column quantity, Column time) {
        return Calls.call("timestampadd", unit, quantity, time);
    }

    public static Column timestamp_diff(String unit, Column start, Column end) {
        return Calls.call("timestampdiff", unit, start, end);
    }

    public static Column timestamp_micros(Column count) {
        return Calls.call("timestamp_micros", count);
    }

    public static Column timestamp_millis(Column count) {
        return Calls.call("timestamp_millis", count);
    }

    public static Column timestamp_seconds(Column count) {
        return Calls.call("timestamp_seconds", count);
    }

    public static Column time_diff(Column unit, Column start, Column end) {
        return Calls.call("time_diff", unit, start, end);
    }

    public static Column time_from_micros(Column count) {
        return Calls.call("time_from_micros", count);
    }

    public static Column time_from_millis(Column count) {
        return Calls.call("time_from_millis", count);
    }

    public static Column time_from_seconds(Column count) {
        return Calls.call("time_from_seconds", count);
    }

    public static Column time_to_micros(Column time) {
        return Calls.call("time_to_micros", time);
    }

    public static Column time_to_millis(Column time) {
        return Calls.call("time_to_millis", time);
    }

    public static Column time_to_seconds(Column time) {
        return Calls.call("time_to_seconds", time);
    }

    public static Column time_trunc(Column unit, Column time) {
        return Calls.call("time_trunc", unit, time);
    }

    public static Column to_date(Column value) {
        return Calls.call("to_date", value);
    }

    public static Column to_date(Column value, String format) {
        return Calls.call("to_date", value, format);
    }

    public static Column to_time(Column text) {
        return Calls.call("to_time", text);
    }

    public static Column to_time(Column text, Column format) {
        return Calls.call("to_time", text, format);
    }

    public static Column to_timestamp(Column value) {
        return Calls.call("to_timestamp", value);
    }

    public static Column to_timestamp(Column value, String format) {
        return Calls.call("to_timestamp", value, format);
    }

    public static Column to_timestamp_ltz(Column value) {
        return Calls.call("to_timestamp_ltz", value);
    }

    public static Column to_timestamp_ltz(Column value, Column format) {
        return Calls.call("to_timestamp_ltz", value, format);
    }

    public static Column to_timestamp_ntz(Column value) {
        return Calls.call("to_timestamp_ntz", value);
    }

    public static Column to_timestamp_ntz(Column value, Column format) {
        return Calls.call("to_timestamp_ntz", value, format);
    }

    public static Column to_unix_timestamp(Column value) {
        return Calls.call("to_unix_timestamp", value);
    }

    public static Column to_unix_timestamp(Column value, Column format) {
        return Calls.call("to_unix_timestamp", value, format);
    }

    public static Column to_utc_timestamp(Column time, String zone) {
        return Calls.call("to_utc_timestamp", time, zone);
    }

    public static Column to_utc_timestamp(Column time, Column zone) {
        return Calls.call("to_utc_timestamp", time, zone);
    }

    public static Column trunc(Column date, String unit) {
        return Calls.call("trunc", date, unit);
    }

    public static Column try_make_interval(Column years) {
        return Calls.call("try_make_interval", years);
    }

    public static Column try_make_interval(Column years, Column months) {
        return Calls.call("try_make_interval", years, months);
    }

    public static Column try_make_interval(Column years, Column months, Column weeks) {
        return Calls.call("try_make_interval", years, months, weeks);
    }

    public static Column try_make_interval(Column years, Column months, Column weeks, Column days) {
        return Calls.call("try_make_interval", years, months, weeks, days);
    }

    public static Column try_make_interval(Column years, Column months, Column weeks, Column days, Column hours) {
        return Calls.call("try_make_interval", years, months, weeks, days, hours);
    }

    public static Column try_make_interval(
            Column years, Column months, Column weeks, Column days, Column hours, Column minutes) {
        return Calls.call("try_make_interval", years, months, weeks, days, hours, minutes);
    }

    public static Column try_make_interval(
            Column years, Column months, Column weeks, Column days, Column hours, Column minutes, Column seconds) {
        return Calls.call("try_make_interval", years, months, weeks, days, hours, minutes, seconds);
    }

    public static Column try_make_timestamp(Column date, Column time) {
        return Calls.call("try_make_timestamp", date, time);
    }

    public static Column try_make_timestamp(Column date, Column time, Column zone) {
        return Calls.call("try_make_timestamp", date, time, zone);
    }

    public static Column try_make_timestamp(
            Column year, Column month, Column day, Column hour, Column minute, Column second) {
        return Calls.call("try_make_timestamp", year, month, day, hour, minute, second);
    }

    public static Column try_make_timestamp(
            Column year, Column month, Column day, Column hour, Column minute, Column second, Column zone) {
        return Calls.call("try_make_timestamp", year, month, day, hour, minute, second, zone);
    }

    public static Column try_make_timestamp_ltz(
            Column year, Column month, Column day, Column hour, Column minute, Column second) {
        return Calls.call("try_make_timestamp_ltz", year, month, day, hour, minute, second);
    }

    public static Column try_make_timestamp_ltz(
            Column year, Column month, Column day, Column hour, Column minute, Column second, Column zone) {
        return Calls.call("try_make_timestamp_ltz", year, month, day, hour, minute, second, zone);
    }

    public static Column try_make_timestamp_ntz(Column date, Column time) {
        return Calls.call("try_make_timestamp_ntz", date, time);
    }

    public static Column try_make_timestamp_ntz(
            Column year, Column month, Column day, Column hour, Column minute, Column second) {
        return Calls.call("try_make_timestamp_ntz", year, month, day, hour, minute, second);
    }

    public static Column try_to_date(Column value) {
        return Calls.call("try_to_date", value);
    }

    public static Column try_to_date(Column value, String format) {
        return Calls.call("try_to_date", value, format);
    }

    public static Column try_to_time(Column text) {
        return Calls.call("try_to_time", text);
    }

    public static Column try_to_time(Column text, Column format) {
        return Calls.call("try_to_time", text, format);
    }

    public static Column try_to_timestamp(Column value) {
        return Calls.call("try_to_timestamp", value);
    }

    public static Column try_to_timestamp(Column value, Column format) {
        return Calls.call("try_to_timestamp", value, format);
    }

    public static Column unix_date(Column time) {
        return Calls.call("unix_date", time);
    }

    public static Column unix_micros(Column time) {
        return Calls.call("unix_micros", time);
    }

    public static Column unix_millis(Column time) {
        return Calls.call("unix_millis", time);
    }

    public static Column unix_seconds(Column time) {
        return Calls.call("unix_seconds", time);
    }

    public static Column unix_timestamp() {
        return Calls.call("unix_timestamp");
    }

    public static Column unix_timestamp(Column time) {
        return Calls.call("unix_timestamp", time, DEFAULT_FORMAT);
    }

    public static Column unix_timestamp(Column time, String format) {
        return Calls.call("unix_timestamp", time, format);
    }

    public static Column weekday(Column time) {
        return Calls.call("weekday", time);
    }

    public static Column weekofyear(Column time) {
        return Calls.call("weekofyear", time);
    }

    /** The struct {@code window}, with the start and end of the period of a size, such as "10 minutes", that holds a time. */
    public static Column window(Column time, String size) {
        return window(time, size, size);
    }

    /** A window starts after each {@code slide}, and a row is repeated for each that holds its time. */
    public static Column window(Column time, String size, String slide) {
        return window(time, size, slide, "0 seconds");
    }

    public static Column window(Column time, String size, String slide, String offset) {
        return Calls.call("window", time, lit(size), lit(slide), lit(offset));
    }

    public static Column window_time(Column window) {
        return Calls.call("window_time", window);
    }

    /** As a grouping key, the struct {@code session_window} of the rows that follow each other within a gap. */
    public static Column session_window(Column time, String gap) {
        return session_window(time, lit(gap));
    }

    public static Column session_window(Column time, Column gap) {
        return Calls.call("session_window", time, gap);
    }

    public static Column year(Column time) {
        return Calls.call("year", time);
    }

    // ---- Arrays, maps, structs and generators ----

    public static Column aggregate(Column array, Column start, BiFunction<Column, Column, Column> merge) {
        return Calls.call("aggregate", array, start, Lambdas.of(merge));
    }

    public static Column aggregate(
            Column array, Column start, BiFunction<Column, Column, Column> merge, Function<Column, Column> finish) {
        return Calls.call("aggregate", array, start, Lambdas.of(merge), Lambdas.of(finish));
    }

    public static Column array(Column... values) {
        return Calls.of("array", List.of(values));
    }

    public static Column array(String firstName, String... otherNames) {
        return array(Calls.named(firstName, otherNames));
    }

    public static Column array_append(Column array, @Nullable Object element) {
        return Calls.call("array_append", array, element);
    }

    public static Column array_compact(Column array) {
        return Calls.call("array_compact", array);
    }

    public static Column array_contains(Column array, @Nullable Object element) {
        return Calls.call("array_contains", array, element);
    }

    public static Column array_distinct(Column array) {
        return Calls.call("array_distinct", array);
    }

    public static Column array_except(Column left, Column right) {
        return Calls.call("array_except", left, right);
    }

    public static Column array_insert(Column array, Column position, Column element) {
        return Calls.call("array_insert", array, position, element);
    }

    public static Column array_intersect(Column left, Column right) {
        return Calls.call("array_intersect", left, right);
    }

    public static Column array_join(Column array, String delimiter) {
        return Calls.call("array_join", array, delimiter);
    }

    public static Column array_join(Column array, String delimiter, String nullText) {
        return Calls.call("array_join", array, delimiter, nullText);
    }

    public static Column array_max(Column array) {
        return Calls.call("array_max", array);
    }

    public static Column array_min(Column array) {
        return Calls.call("array_min", array);
    }

    public static Column array_position(Column array, @Nullable Object element) {
        return Calls.call("array_position", array, element);
    }

    public static Column array_prepend(Column array, @Nullable Object element) {
        return Calls.call("array_prepend", array, element);
    }

    public static Column array_remove(Column array, @Nullable Object element) {
        return Calls.call("array_remove", array, element);
    }

    public static Column array_repeat(Column element, int count) {
        return Calls.call("array_repeat", element, count);
    }

    public static Column array_repeat(Column element, Column count) {
        return Calls.call("array_repeat", element, count);
    }

    public static Column array_size(Column array) {
        return Calls.call("array_size", array);
    }

    public static Column array_sort(Column array) {
        return Calls.call("array_sort", array);
    }

    public static Column array_sort(Column array, BiFunction<Column, Column, Column> comparator) {
        return Calls.call("array_sort", array, Lambdas.of(comparator));
    }

    public static Column array_union(Column left, Column right) {
        return Calls.call("array_union", left, right);
    }

    public static Column arrays_overlap(Column left, Column right) {
        return Calls.call("arrays_overlap", left, right);
    }

    public static Column arrays_zip(Column... values) {
        return Calls.withFieldNames("arrays_zip", values);
    }

    public static Column cardinality(Column collection) {
        return Calls.call("cardinality", collection);
    }

    public static Column element_at(Column collection, @Nullable Object key) {
        return Calls.call("element_at", collection, key);
    }

    public static Column exists(Column array, Function<Column, Column> condition) {
        return Calls.call("exists", array, Lambdas.of(condition));
    }

    public static Column explode(Column collection) {
        return Calls.call("explode", collection);
    }

    public static Column explode_outer(Column collection) {
        return Calls.call("explode_outer", collection);
    }

    public static Column filter(Column array, Function<Column, Column> function) {
        return Calls.call("filter", array, Lambdas.of(function));
    }

    public static Column filter(Column array, BiFunction<Column, Column, Column> function) {
        return Calls.call("filter", array, Lambdas.of(function));
    }

    public static Column flatten(Column array) {
        return Calls.call("flatten", array);
    }

    public static Column forall(Column array, Function<Column, Column> condition) {
        return Calls.call("forall", array, Lambdas.of(condition));
    }

    public static Column get(Column array, Column index) {
        return Calls.call("get", array, index);
    }

    public static Column inline(Column array) {
        return Calls.call("inline", array);
    }

    public static Column inline_outer(Column array) {
        return Calls.call("inline_outer", array);
    }

    public static Column map(Column... values) {
        return Calls.of("map", List.of(values));
    }

    public static Column map_concat(Column... values) {
        return Calls.of("map_concat", List.of(values));
    }

    public static Column map_contains_key(Column map, @Nullable Object key) {
        return Calls.call("map_contains_key", map, key);
    }

    public static Column map_entries(Column map) {
        return Calls.call("map_entries", map);
    }

    public static Column map_filter(Column map, BiFunction<Column, Column, Column> function) {
        return Calls.call("map_filter", map, Lambdas.of(function));
    }

    public static Column map_from_arrays(Column keys, Column values) {
        return Calls.call("map_from_arrays", keys, values);
    }

    public static Column map_from_entries(Column array) {
        return Calls.call("map_from_entries", array);
    }

    public static Column map_keys(Column map) {
        return Calls.call("map_keys", map);
    }

    public static Column map_values(Column map) {
        return Calls.call("map_values", map);
    }

    public static Column map_zip_with(Column left, Column right, TernaryFunction function) {
        return Calls.call("map_zip_with", left, right, Lambdas.of(function));
    }

    public static Column named_struct(Column... values) {
        return Calls.of("named_struct", List.of(values));
    }

    public static Column posexplode(Column collection) {
        return Calls.call("posexplode", collection);
    }

    public static Column posexplode_outer(Column collection) {
        return Calls.call("posexplode_outer", collection);
    }

    public static Column reduce(Column array, Column start, BiFunction<Column, Column, Column> merge) {
        return Calls.call("reduce", array, start, Lambdas.of(merge));
    }

    public static Column reduce(
            Column array, Column start, BiFunction<Column, Column, Column> merge, Function<Column, Column> finish) {
        return Calls.call("reduce", array, start, Lambdas.of(merge), Lambdas.of(finish));
    }

    public static Column reverse(Column collection) {
        return Calls.call("reverse", collection);
    }

    public static Column sequence(Column start, Column stop) {
        return Calls.call("sequence", start, stop);
    }

    public static Column sequence(Column start, Column stop, Column step) {
        return Calls.call("sequence", start, stop, step);
    }

    public static Column shuffle(Column array) {
        return Calls.call("shuffle", array);
    }

    public static Column shuffle(Column array, Column seed) {
        return Calls.call("shuffle", array, seed);
    }

    public static Column size(Column collection) {
        return Calls.call("size", collection);
    }

    public static Column slice(Column array, int start, int length) {
        return Calls.call("slice", array, start, length);
    }

    public static Column slice(Column array, Column start, Column length) {
        return Calls.call("slice", array, start, length);
    }

    public static Column sort_array(Column array) {
        return Calls.call("sort_array", array, true);
    }

    public static Column sort_array(Column array, boolean ascending) {
        return Calls.call("sort_array", array, ascending);
    }

    public static Column stack(Column... values) {
        return Calls.of("stack", List.of(values));
    }

    public static Column str_to_map(Column text) {
        return Calls.call("str_to_map", text);
    }

    public static Column str_to_map(Column text, Column pairDelimiter) {
        return Calls.call("str_to_map", text, pairDelimiter);
    }

    public static Column str_to_map(Column text, Column pairDelimiter, Column keyDelimiter) {
        return Calls.call("str_to_map", text, pairDelimiter, keyDelimiter);
    }

    /** Each field is named after its column or alias, or else col1, col2 and so on. */
    public static Column struct(Column... fields) {
        return Calls.withFieldNames("struct", fields);
    }

    public static Column struct(String firstName, String... otherNames) {
        return struct(Calls.named(firstName, otherNames));
    }

    public static Column transform(Column array, Function<Column, Column> function) {
        return Calls.call("transform", array, Lambdas.of(function));
    }

    public static Column transform(Column array, BiFunction<Column, Column, Column> function) {
        return Calls.call("transform", array, Lambdas.of(function));
    }

    public static Column transform_keys(Column map, BiFunction<Column, Column, Column> function) {
        return Calls.call("transform_keys", map, Lambdas.of(function));
    }

    public static Column transform_values(Column map, BiFunction<Column, Column, Column> function) {
        return Calls.call("transform_values", map, Lambdas.of(function));
    }

    public static Column try_element_at(Column collection, Column key) {
        return Calls.call("try_element_at", collection, key);
    }

    public static Column zip_with(Column left, Column right, BiFunction<Column, Column, Column> function) {
        return Calls.call("zip_with", left, right, Lambdas.of(function));
    }

    /** The lambda of {@link #map_zip_with}. */
    @FunctionalInterface
    public interface TernaryFunction {
        Column apply(Column key, Column left, Column right);
    }

    // ---- JSON, CSV and XML ----

    public static Column from_csv(Column csv, DataType schema) {
        return Calls.call("from_csv", csv, Calls.schemaText(schema));
    }

    public static Column from_csv(Column csv, String schema) {
        return Calls.call("from_csv", csv, schema);
    }

    public static Column from_csv(Column csv, Column schema) {
        return Calls.call("from_csv", csv, schema);
    }

    public static Column from_csv(Column csv, DataType schema, Map<String, String> options) {
        return Calls.withOptions("from_csv", options, csv, Calls.schemaText(schema));
    }

    public static Column from_csv(Column csv, String schema, Map<String, String> options) {
        return Calls.withOptions("from_csv", options, csv, schema);
    }

    public static Column from_csv(Column csv, Column schema, Map<String, String> options) {
        return Calls.withOptions("from_csv", options, csv, schema);
    }

    public static Column from_json(Column json, DataType schema) {
        return Calls.call("from_json", json, Calls.schemaText(schema));
    }

    public static Column from_json(Column json, String schema) {
        return Calls.call("from_json", json, schema);
    }

    public static Column from_json(Column json, Column schema) {
        return Calls.call("from_json", json, schema);
    }

    public static Column from_json(Column json, DataType schema, Map<String, String> options) {
        return Calls.withOptions("from_json", options, json, Calls.schemaText(schema));
    }

    public static Column from_json(Column json, String schema, Map<String, String> options) {
        return Calls.withOptions("from_json", options, json, schema);
    }

    public static Column from_json(Column json, Column schema, Map<String, String> options) {
        return Calls.withOptions("from_json", options, json, schema);
    }

    public static Column from_xml(Column xml, DataType schema) {
        return Calls.call("from_xml", xml, Calls.schemaText(schema));
    }

    public static Column from_xml(Column xml, Column schema) {
        return Calls.call("from_xml", xml, schema);
    }

    public static Column from_xml(Column xml, DataType schema, Map<String, String> options) {
        return Calls.withOptions("from_xml", options, xml, Calls.schemaText(schema));
    }

    public static Column from_xml(Column xml, String schema, Map<String, String> options) {
        return Calls.withOptions("from_xml", options, xml, schema);
    }

    public static Column from_xml(Column xml, Column schema, Map<String, String> options) {
        return Calls.withOptions("from_xml", options, xml, schema);
    }

    public static Column get_json_object(Column json, String path) {
        return Calls.call("get_json_object", json, path);
    }

    public static Column json_array_length(Column json) {
        return Calls.call("json_array_length", json);
    }

    public static Column json_object_keys(Column json) {
        return Calls.call("json_object_keys", json);
    }

    public static Column json_tuple(Column json, String... fields) {
        return Calls.of("json_tuple", Calls.prepend(json, fields));
    }

    public static Column schema_of_csv(String sample) {
        return Calls.call("schema_of_csv", sample);
    }

    public static Column schema_of_csv(Column sample) {
        return Calls.call("schema_of_csv", sample);
    }

    public static Column schema_of_csv(Column sample, Map<String, String> options) {
        return Calls.withOptions("schema_of_csv", options, sample);
    }

    public static Column schema_of_json(String sample) {
        return Calls.call("schema_of_json", sample);
    }

    public static Column schema_of_json(Column sample) {
        return Calls.call("schema_of_json", sample);
    }

    public static Column schema_of_json(Column sample, Map<String, String> options) {
        return Calls.withOptions("schema_of_json", options, sample);
    }

    public static Column schema_of_xml(String sample) {
        return Calls.call("schema_of_xml", sample);
    }

    public static Column schema_of_xml(Column sample) {
        return Calls.call("schema_of_xml", sample);
    }

    public static Column schema_of_xml(Column sample, Map<String, String> options) {
        return Calls.withOptions("schema_of_xml", options, sample);
    }

    public static Column to_csv(Column value) {
        return Calls.call("to_csv", value);
    }

    public static Column to_csv(Column value, Map<String, String> options) {
        return Calls.withOptions("to_csv", options, value);
    }

    public static Column to_json(Column value) {
        return Calls.call("to_json", value);
    }

    public static Column to_json(Column value, Map<String, String> options) {
        return Calls.withOptions("to_json", options, value);
    }

    public static Column to_xml(Column value) {
        return Calls.call("to_xml", value);
    }

    public static Column to_xml(Column value, Map<String, String> options) {
        return Calls.withOptions("to_xml", options, value);
    }

    public static Column xpath(Column xml, Column path) {
        return Calls.call("xpath", xml, path);
    }

    public static Column xpath_boolean(Column xml, Column path) {
        return Calls.call("xpath_boolean", xml, path);
    }

    public static Column xpath_double(Column xml, Column path) {
        return Calls.call("xpath_double", xml, path);
    }

    public static Column xpath_float(Column xml, Column path) {
        return Calls.call("xpath_float", xml, path);
    }

    public static Column xpath_int(Column xml, Column path) {
        return Calls.call("xpath_int", xml, path);
    }

    public static Column xpath_long(Column xml, Column path) {
        return Calls.call("xpath_long", xml, path);
    }

    public static Column xpath_number(Column xml, Column path) {
        return Calls.call("xpath_number", xml, path);
    }

    public static Column xpath_short(Column xml, Column path) {
        return Calls.call("xpath_short", xml, path);
    }

    public static Column xpath_string(Column xml, Column path) {
        return Calls.call("xpath_string", xml, path);
    }

    // ---- Variants ----

    public static Column parse_json(Column json) {
        return Calls.call("parse_json", json);
    }

    public static Column try_parse_json(Column json) {
        return Calls.call("try_parse_json", json);
    }

    public static Column to_variant_object(Column value) {
        return Calls.call("to_variant_object", value);
    }

    public static Column is_valid_variant(Column variant) {
        return Calls.call("is_valid_variant", variant);
    }

    public static Column is_variant_null(Column variant) {
        return Calls.call("is_variant_null", variant);
    }

    public static Column schema_of_variant(Column variant) {
        return Calls.call("schema_of_variant", variant);
    }

    public static Column schema_of_variant_agg(Column variant) {
        return Calls.call("schema_of_variant_agg", variant);
    }

    public static Column variant_get(Column variant, String path, String type) {
        return Calls.call("variant_get", variant, path, type);
    }

    public static Column variant_get(Column variant, Column path, String type) {
        return Calls.call("variant_get", variant, path, type);
    }

    public static Column variant_array_append(Column variant, String path, Column value) {
        return Calls.call("variant_array_append", variant, path, value);
    }

    public static Column variant_array_append(Column variant, Column path, Column value) {
        return Calls.call("variant_array_append", variant, path, value);
    }

    public static Column variant_insert(Column variant, String path, Column value) {
        return Calls.call("variant_insert", variant, path, value);
    }

    public static Column variant_insert(Column variant, Column path, Column value) {
        return Calls.call("variant_insert", variant, path, value);
    }

    public static Column variant_set(Column variant, String path, Column value) {
        return Calls.call("variant_set", variant, path, value);
    }

    public static Column variant_set(Column variant, Column path, Column value) {
        return Calls.call("variant_set", variant, path, value);
    }

    public static Column variant_set(Column variant, String path, Column value, boolean createIfMissing) {
        return Calls.call("variant_set", variant, path, value, createIfMissing);
    }

    public static Column variant_set(Column variant, Column path, Column value, boolean createIfMissing) {
        return Calls.call("variant_set", variant, path, value, createIfMissing);
    }

    public static Column try_variant_get(Column variant, String path, String type) {
        return Calls.call("try_variant_get", variant, path, type);
    }

    public static Column try_variant_get(Column variant, Column path, String type) {
        return Calls.call("try_variant_get", variant, path, type);
    }

    public static Column try_variant_array_append(Column variant, String path, Column value) {
        return Calls.call("try_variant_array_append", variant, path, value);
    }

    public static Column try_variant_array_append(Column variant, Column path, Column value) {
        return Calls.call("try_variant_array_append", variant, path, value);
    }

    public static Column try_variant_insert(Column variant, String path, Column value) {
        return Calls.call("try_variant_insert", variant, path, value);
    }

    public static Column try_variant_insert(Column variant, Column path, Column value) {
        return Calls.call("try_variant_insert", variant, path, value);
    }

    public static Column try_variant_set(Column variant, String path, Column value) {
        return Calls.call("try_variant_set", variant, path, value);
    }

    public static Column try_variant_set(Column variant, Column path, Column value) {
        return Calls.call("try_variant_set", variant, path, value);
    }

    public static Column try_variant_set(Column variant, String path, Column value, boolean createIfMissing) {
        return Calls.call("try_variant_set", variant, path, value, createIfMissing);
    }

    public static Column try_variant_set(Column variant, Column path, Column value, boolean createIfMissing) {
        return Calls.call("try_variant_set", variant, path, value, createIfMissing);
    }

    public static Column variant_delete(Column variant, String path, String... paths) {
        return Calls.of(
                "variant_delete",
                Calls.prepend(variant, Calls.prepend(path, paths).toArray()));
    }

    public static Column variant_delete(Column variant, Column path, Column... paths) {
        return Calls.of(
                "variant_delete",
                Calls.prepend(variant, Calls.prepend(path, paths).toArray()));
    }

    public static Column variant_strip_nulls(Column variant) {
        return Calls.call("variant_strip_nulls", variant);
    }

    public static Column variant_strip_nulls(Column variant, boolean includeArrays) {
        return Calls.call("variant_strip_nulls", variant, includeArrays);
    }

    // ---- The application's own functions ----

    /** Calls a function that is registered in the session. */
    public static Column call_udf(String name, Column... arguments) {
        return Calls.asInSql(name, arguments);
    }

    /** The same as {@link #call_udf}. */
    public static Column callUDF(String name, Column... arguments) {
        return call_udf(name, arguments);
    }

    /** An aggregate of one argument, whose NULLs it leaves out, or of several, which it gets as a {@link Row}. */
    public static UserDefinedFunction udaf(UserAggregate<?, ?, ?> aggregate, DataType result) {
        return UserFunctions.aggregate(aggregate, result);
    }

    /** An aggregate function with an argument for each column of the input's encoder. */
    public static <I> UserDefinedFunction udaf(Aggregator<I, ?, ?> aggregator, Encoder<I> input) {
        return TypedAggregates.function(aggregator, input);
    }

    /** A function of no arguments. A result that its type cannot hold exactly is an error. */
    public static UserDefinedFunction udf(UDF0<?> function, DataType result) {
        return UserFunctions.scalar(function, result);
    }

    /** A function of one argument. A result that its type cannot hold exactly is an error. */
    public static UserDefinedFunction udf(UDF1<?, ?> function, DataType result) {
        return UserFunctions.scalar(function, result);
    }

    /** A function of two arguments. A result that its type cannot hold exactly is an error. */
    public static UserDefinedFunction udf(UDF2<?, ?, ?> function, DataType result) {
        return UserFunctions.scalar(function, result);
    }

    /** A function of three arguments. A result that its type cannot hold exactly is an error. */
    public static UserDefinedFunction udf(UDF3<?, ?, ?, ?> function, DataType result) {
        return UserFunctions.scalar(function, result);
    }

    /** A function of four arguments. A result that its type cannot hold exactly is an error. */
    public static UserDefinedFunction udf(UDF4<?, ?, ?, ?, ?> function, DataType result) {
        return UserFunctions.scalar(function, result);
    }

    /** A function of five arguments. A result that its type cannot hold exactly is an error. */
    public static UserDefinedFunction udf(UDF5<?, ?, ?, ?, ?, ?> function, DataType result) {
        return UserFunctions.scalar(function, result);
    }

    /** A function of six arguments. A result that its type cannot hold exactly is an error. */
    public static UserDefinedFunction udf(UDF6<?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return UserFunctions.scalar(function, result);
    }

    public static UserDefinedFunction udf(UDF7<?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return UserFunctions.scalar(function, UDF7.class, result);
    }

    public static UserDefinedFunction udf(UDF8<?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return UserFunctions.scalar(function, UDF8.class, result);
    }

    public static UserDefinedFunction udf(UDF9<?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return UserFunctions.scalar(function, UDF9.class, result);
    }

    public static UserDefinedFunction udf(UDF10<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return UserFunctions.scalar(function, UDF10.class, result);
    }

    public static UserDefinedFunction udf(UDF11<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return UserFunctions.scalar(function, UDF11.class, result);
    }

    public static UserDefinedFunction udf(UDF12<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return UserFunctions.scalar(function, UDF12.class, result);
    }

    public static UserDefinedFunction udf(UDF13<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return UserFunctions.scalar(function, UDF13.class, result);
    }

    public static UserDefinedFunction udf(
            UDF14<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return UserFunctions.scalar(function, UDF14.class, result);
    }

    public static UserDefinedFunction udf(
            UDF15<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return UserFunctions.scalar(function, UDF15.class, result);
    }

    public static UserDefinedFunction udf(
            UDF16<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return UserFunctions.scalar(function, UDF16.class, result);
    }

    public static UserDefinedFunction udf(
            UDF17<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return UserFunctions.scalar(function, UDF17.class, result);
    }

    public static UserDefinedFunction udf(
            UDF18<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return UserFunctions.scalar(function, UDF18.class, result);
    }

    public static UserDefinedFunction udf(
            UDF19<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return UserFunctions.scalar(function, UDF19.class, result);
    }

    public static UserDefinedFunction udf(
            UDF20<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return UserFunctions.scalar(function, UDF20.class, result);
    }

    public static UserDefinedFunction udf(
            UDF21<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return UserFunctions.scalar(function, UDF21.class, result);
    }

    public static UserDefinedFunction udf(
            UDF22<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return UserFunctions.scalar(function, UDF22.class, result);
    }

    /** Unboxed, from int to int. NULL in gives NULL out. */
    public static UserDefinedFunction udf(IntUnaryOperator function) {
        return UserFunctions.primitive(function, IntUnaryOperator.class);
    }

    /** Unboxed, from bigint to bigint. NULL in gives NULL out. */
    public static UserDefinedFunction udf(LongUnaryOperator function) {
        return UserFunctions.primitive(function, LongUnaryOperator.class);
    }

    /** Unboxed, from double to double. NULL in gives NULL out. */
    public static UserDefinedFunction udf(DoubleUnaryOperator function) {
        return UserFunctions.primitive(function, DoubleUnaryOperator.class);
    }

    /** Unboxed, from int and int to int. NULL in gives NULL out. */
    public static UserDefinedFunction udf(IntBinaryOperator function) {
        return UserFunctions.primitive(function, IntBinaryOperator.class);
    }

    /** Unboxed, from bigint and bigint to bigint. NULL in gives NULL out. */
    public static UserDefinedFunction udf(LongBinaryOperator function) {
        return UserFunctions.primitive(function, LongBinaryOperator.class);
    }

    /** Unboxed, from double and double to double. NULL in gives NULL out. */
    public static UserDefinedFunction udf(DoubleBinaryOperator function) {
        return UserFunctions.primitive(function, DoubleBinaryOperator.class);
    }

    /** Unboxed, from int to boolean. NULL in gives NULL out. */
    public static UserDefinedFunction udf(IntPredicate function) {
        return UserFunctions.primitive(function, IntPredicate.class);
    }

    /** Unboxed, from bigint to boolean. NULL in gives NULL out. */
    public static UserDefinedFunction udf(LongPredicate function) {
        return UserFunctions.primitive(function, LongPredicate.class);
    }

    /** Unboxed, from double to boolean. NULL in gives NULL out. */
    public static UserDefinedFunction udf(DoublePredicate function) {
        return UserFunctions.primitive(function, DoublePredicate.class);
    }

    /** Unboxed, from int to bigint. NULL in gives NULL out. */
    public static UserDefinedFunction udf(IntToLongFunction function) {
        return UserFunctions.primitive(function, IntToLongFunction.class);
    }

    /** Unboxed, from int to double. NULL in gives NULL out. */
    public static UserDefinedFunction udf(IntToDoubleFunction function) {
        return UserFunctions.primitive(function, IntToDoubleFunction.class);
    }

    /** Unboxed, from bigint to int. NULL in gives NULL out. */
    public static UserDefinedFunction udf(LongToIntFunction function) {
        return UserFunctions.primitive(function, LongToIntFunction.class);
    }

    /** Unboxed, from bigint to double. NULL in gives NULL out. */
    public static UserDefinedFunction udf(LongToDoubleFunction function) {
        return UserFunctions.primitive(function, LongToDoubleFunction.class);
    }

    /** Unboxed, from double to int. NULL in gives NULL out. */
    public static UserDefinedFunction udf(DoubleToIntFunction function) {
        return UserFunctions.primitive(function, DoubleToIntFunction.class);
    }

    /** Unboxed, from double to bigint. NULL in gives NULL out. */
    public static UserDefinedFunction udf(DoubleToLongFunction function) {
        return UserFunctions.primitive(function, DoubleToLongFunction.class);
    }

    // ---- Spark's older spellings ----

    public static Column approxCountDistinct(Column value) {
        return approx_count_distinct(value);
    }

    public static Column approxCountDistinct(String columnName) {
        return approx_count_distinct(columnName);
    }

    public static Column approxCountDistinct(Column value, double relativeError) {
        return approx_count_distinct(value, relativeError);
    }

    public static Column approxCountDistinct(String columnName, double relativeError) {
        return approx_count_distinct(columnName, relativeError);
    }

    public static Column bitwiseNOT(Column value) {
        return bitwise_not(value);
    }

    public static Column monotonicallyIncreasingId() {
        return monotonically_increasing_id();
    }

    public static Column shiftLeft(Column value, int bits) {
        return shiftleft(value, bits);
    }

    public static Column shiftRight(Column value, int bits) {
        return shiftright(value, bits);
    }

    public static Column shiftRightUnsigned(Column value, int bits) {
        return shiftrightunsigned(value, bits);
    }

    public static Column toDegrees(Column value) {
        return degrees(value);
    }

    public static Column toDegrees(String columnName) {
        return degrees(columnName);
    }

    public static Column toRadians(Column value) {
        return radians(value);
    }

    public static Column toRadians(String columnName) {
        return radians(columnName);
    }

    // ---- Transforms, which only DataFrameWriterV2.partitionedBy takes ----

    public static Column years(Column time) {
        return Calls.call("years", time);
    }

    public static Column months(Column time) {
        return Calls.call("months", time);
    }

    public static Column days(Column time) {
        return Calls.call("days", time);
    }

    public static Column hours(Column time) {
        return Calls.call("hours", time);
    }

    public static Column bucket(int buckets, Column value) {
        return Calls.call("bucket", buckets, value);
    }
}
