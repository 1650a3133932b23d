package dev.sinter.connect.translate;

import static dev.sinter.Functions.callFunction;
import static dev.sinter.Functions.when;

import dev.sinter.Column;
import dev.sinter.Functions;
import dev.sinter.Internals;
import dev.sinter.SinterException;
import dev.sinter.UserAggregate;
import dev.sinter.Window;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.function.hash.BloomSketch;
import dev.sinter.types.DataType;
import dev.sinter.types.DataTypes;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A call of one of the functions that Spark keeps from SQL, and that the pandas API on Spark or {@code df.stat} sends. */
final class InternalFunctions {
    /** Where the squared deviations sum to less, pandas takes them for rounding errors. */
    private static final double NO_SPREAD = 1e-14;

    private final Expressions expressions;
    private final String name;
    private final List<Column> arguments;
    private final UnaryOperator<Column> over;

    /** {@code over} puts each aggregate over the call's window, if it has one. */
    InternalFunctions(Expressions expressions, String name, List<Column> arguments, UnaryOperator<Column> over) {
        this.expressions = expressions;
        this.name = name;
        this.arguments = arguments;
        this.over = over;
    }

    /** Null if no such function has the name. */
    @Nullable
    Column column() {
        return switch (name) {
            case "distributed_id" -> Functions.monotonically_increasing_id();
            case "distributed_sequence_id" ->
                Functions.row_number()
                        .over(Window.orderBy(Functions.monotonically_increasing_id()))
                        .minus(1L);
            case "timestamp_ntz_to_long" ->
                Functions.floor(Functions.timestamp_diff(
                                        "MICROSECOND", Functions.expr("TIMESTAMP_NTZ '1970-01-01'"), argument(0))
                                .cast("decimal(20,0)")
                                .divide(1_000_000))
                        .cast(DataTypes.LongType);
            case "pandas_var" -> unbiased(aggregate("var_pop", real(0)), aggregate("count", argument(0)), argument(1));
            case "pandas_stddev" ->
                Functions.sqrt(unbiased(aggregate("var_pop", real(0)), aggregate("count", argument(0)), argument(1)));
            case "pandas_covar" ->
                unbiased(
                        aggregate("covar_pop", real(0), real(1)),
                        aggregate("count", argument(0), argument(1)),
                        argument(2));
            case "pandas_skew" -> skewness();
            case "pandas_kurt" -> kurtosis();
            case "pandas_product" -> product();
            case "pandas_mode" -> modes();
            case "collect_top_k" -> greatest();
            case "null_index" ->
                aggregate(
                        new PandasAggregates.LastRun(),
                        DataTypes.IntegerType,
                        argument(0).isNull());
            case "ewm" ->
                aggregate(new PandasAggregates.WeightedMean(), DataTypes.DoubleType, real(0), real(1), argument(2));
            case "bloom_filter_agg" ->
                over.apply(Internals.column(new UnresolvedFunction(
                                name, arguments.stream().map(Internals::operand).toList())
                        .boundTo(BloomSketch.FUNCTION)));
            case "array_binary_search", "unwrap_udt" ->
                throw SinterException.unsupported("Spark's internal function " + name);
            default -> null;
        };
    }

    /** A population's variance or covariance, with some degrees of freedom fewer. */
    private static Column unbiased(Column ofPopulation, Column count, Column fewer) {
        return when(count.notEqual(fewer), ofPopulation.multiply(count).divide(count.minus(fewer)));
    }

    private Column skewness() {
        Column n = count();
        Column factor = Functions.sqrt(n.multiply(n.minus(1))).divide(n.minus(2));
        return when(
                n.geq(3),
                when(isFlat(), 0.0).otherwise(aggregate("skewness", real(0)).multiply(factor)));
    }

    private Column kurtosis() {
        Column n = count();
        Column excess = aggregate("kurtosis", real(0)).multiply(n.plus(1)).plus(6);
        Column factor = n.minus(1).divide(n.minus(2).multiply(n.minus(3)));
        return when(n.geq(4), when(isFlat(), 0.0).otherwise(excess.multiply(factor)));
    }

    private Column isFlat() {
        return aggregate("var_pop", real(0)).multiply(count()).lt(NO_SPREAD);
    }

    /** A bigint for integers. Unless the second argument is true, a NULL makes it NULL. */
    private Column product() {
        Column product = Functions.coalesce(aggregate("product", real(0)), Functions.lit(1.0));
        DataType type = expressions.typeOf(argument(0));
        return when(
                argument(1).or(aggregate("count_if", argument(0).isNull()).equalTo(0)),
                type.isIntegral() || type == DataTypes.BooleanType ? product.cast(DataTypes.LongType) : product);
    }

    private Column modes() {
        DataType type = expressions.typeOf(argument(0));
        if (type == DataTypes.BinaryType || !type.children().isEmpty()) {
            throw SinterException.unsupported("the modes of values of type " + type.sql());
        }
        return aggregate(new PandasAggregates.Modes(), DataTypes.createArrayType(type), argument(0), argument(1));
    }

    /** So many of the greatest values, from the greatest on, or if the third argument is true, of the least. */
    private Column greatest() {
        Column value = argument(0);
        Column found = when(argument(2), aggregate("min_by", value, value, argument(1)))
                .otherwise(aggregate("max_by", value, value, argument(1)));
        return Functions.coalesce(found, Functions.array());
    }

    private Column count() {
        return aggregate("count", argument(0)).cast(DataTypes.DoubleType);
    }

    private Column aggregate(String function, Column... operands) {
        return over.apply(callFunction(function, operands));
    }

    private Column aggregate(UserAggregate<?, ?, ?> function, DataType result, Column... operands) {
        return over.apply(Functions.udaf(function, result).apply(operands));
    }

    private Column real(int index) {
        return argument(index).cast(DataTypes.DoubleType);
    }

    private Column argument(int index) {
        if (index >= arguments.size()) {
            throw new SinterException("42605", "Cannot call " + name + " with " + arguments.size() + " arguments");
        }
        return arguments.get(index);
    }
}
