package dev.sinter;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The aggregate and window functions of {@link Functions}. */
public abstract class AggregateColumns extends UserColumns {
    AggregateColumns() {}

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
        return Calls.call("approx_count_distinct", Functions.col(columnName));
    }

    public static Column approx_count_distinct(Column value, double relativeError) {
        return Calls.call("approx_count_distinct", value, relativeError);
    }

    public static Column approx_count_distinct(String columnName, double relativeError) {
        return Calls.call("approx_count_distinct", Functions.col(columnName), relativeError);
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
        return Calls.call("avg", Functions.col(columnName));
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
        return Calls.call("collect_list", Functions.col(columnName));
    }

    public static Column collect_set(Column value) {
        return Calls.call("collect_set", value);
    }

    public static Column collect_set(String columnName) {
        return Calls.call("collect_set", Functions.col(columnName));
    }

    public static Column corr(Column first, Column second) {
        return Calls.call("corr", first, second);
    }

    public static Column corr(String firstName, String secondName) {
        return Calls.call("corr", Functions.col(firstName), Functions.col(secondName));
    }

    public static Column count(Column value) {
        return Calls.call("count", value);
    }

    public static Column count(String columnName) {
        return Calls.call("count", Functions.col(columnName));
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

    public static Column covar_pop(Column first, Column second) {
        return Calls.call("covar_pop", first, second);
    }

    public static Column covar_pop(String firstName, String secondName) {
        return Calls.call("covar_pop", Functions.col(firstName), Functions.col(secondName));
    }

    public static Column covar_samp(Column first, Column second) {
        return Calls.call("covar_samp", first, second);
    }

    public static Column covar_samp(String firstName, String secondName) {
        return Calls.call("covar_samp", Functions.col(firstName), Functions.col(secondName));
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
        return first(Functions.col(columnName), false);
    }

    public static Column first(Column value, boolean ignoreNulls) {
        return Calls.ignoringNulls("first", ignoreNulls, value);
    }

    public static Column first(String columnName, boolean ignoreNulls) {
        return first(Functions.col(columnName), ignoreNulls);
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
        return Calls.call("grouping", Functions.col(columnName));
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
        return Calls.call("kurtosis", Functions.col(columnName));
    }

    public static Column lag(Column value, int offset) {
        return Calls.call("lag", value, offset, null);
    }

    public static Column lag(String columnName, int offset) {
        return Calls.call("lag", Functions.col(columnName), offset, null);
    }

    public static Column lag(Column value, int offset, @Nullable Object otherwise) {
        return Calls.call("lag", value, offset, otherwise);
    }

    public static Column lag(String columnName, int offset, @Nullable Object otherwise) {
        return Calls.call("lag", Functions.col(columnName), offset, otherwise);
    }

    public static Column lag(Column value, int offset, @Nullable Object otherwise, boolean ignoreNulls) {
        return Calls.ignoringNulls("lag", ignoreNulls, value, offset, otherwise);
    }

    public static Column last(Column value) {
        return last(value, false);
    }

    public static Column last(String columnName) {
        return last(Functions.col(columnName), false);
    }

    public static Column last(Column value, boolean ignoreNulls) {
        return Calls.ignoringNulls("last", ignoreNulls, value);
    }

    public static Column last(String columnName, boolean ignoreNulls) {
        return last(Functions.col(columnName), ignoreNulls);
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
        return Calls.call("lead", Functions.col(columnName), offset, null);
    }

    public static Column lead(Column value, int offset, @Nullable Object otherwise) {
        return Calls.call("lead", value, offset, otherwise);
    }

    public static Column lead(String columnName, int offset, @Nullable Object otherwise) {
        return Calls.call("lead", Functions.col(columnName), offset, otherwise);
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
        return Calls.call("max", Functions.col(columnName));
    }

    public static Column max_by(Column value, Column order) {
        return Calls.call("max_by", value, order);
    }

    public static Column max_by(Column value, Column order, int count) {
        return Calls.call("max_by", value, order, count);
    }

    public static Column mean(Column value) {
        return Calls.call("avg", value);
    }

    public static Column mean(String columnName) {
        return Calls.call("avg", Functions.col(columnName));
    }

    public static Column median(Column value) {
        return Calls.call("median", value);
    }

    public static Column min(Column value) {
        return Calls.call("min", value);
    }

    public static Column min(String columnName) {
        return Calls.call("min", Functions.col(columnName));
    }

    public static Column min_by(Column value, Column order) {
        return Calls.call("min_by", value, order);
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
        return Calls.call("skewness", Functions.col(columnName));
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
        return Calls.call("stddev", Functions.col(columnName));
    }

    public static Column stddev_pop(Column value) {
        return Calls.call("stddev_pop", value);
    }

    public static Column stddev_pop(String columnName) {
        return Calls.call("stddev_pop", Functions.col(columnName));
    }

    public static Column stddev_samp(Column value) {
        return Calls.call("stddev_samp", value);
    }

    public static Column stddev_samp(String columnName) {
        return Calls.call("stddev_samp", Functions.col(columnName));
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
        return Calls.call("sum", Functions.col(columnName));
    }

    public static Column sumDistinct(Column value) {
        return Calls.distinct("sum", List.of(value));
    }

    public static Column sumDistinct(String columnName) {
        return sumDistinct(Functions.col(columnName));
    }

    public static Column sum_distinct(Column value) {
        return Calls.distinct("sum", List.of(value));
    }

    public static Column sum_distinct(String columnName) {
        return sum_distinct(Functions.col(columnName));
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
        return Calls.call("var_pop", Functions.col(columnName));
    }

    public static Column var_samp(Column value) {
        return Calls.call("var_samp", value);
    }

    public static Column var_samp(String columnName) {
        return Calls.call("var_samp", Functions.col(columnName));
    }

    public static Column variance(Column value) {
        return Calls.call("variance", value);
    }

    public static Column variance(String columnName) {
        return Calls.call("variance", Functions.col(columnName));
    }
}
