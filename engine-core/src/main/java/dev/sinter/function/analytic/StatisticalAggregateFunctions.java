package dev.sinter.function.analytic;

import dev.sinter.aggregate.AggregateCall;
import dev.sinter.aggregate.Aggregates;
import dev.sinter.aggregate.CentralMoment;
import dev.sinter.aggregate.Regression;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Expression;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.Literal;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.AtomicType;

/** Statistics of one value, and of pairs (y, x) without a NULL. Examples are over a column {@code x} of 1, 2, NULL and 6. */
public final class StatisticalAggregateFunctions {
    public static final String NAMES = "skewness kurtosis corr covar_samp covar_pop regr_r2 regr_slope regr_intercept"
            + " regr_sxx regr_syy regr_sxy regr_count regr_avgx regr_avgy";

    private StatisticalAggregateFunctions() {}

    @SqlFunction(
            names = "skewness",
            takes = "double",
            returns = "double",
            description = "The skewness of a population; NULL if all values are equal.",
            example = "skewness(x) => 0.5951700641394974")
    public static Expression skewness(Arguments call) {
        return new AggregateCall(new CentralMoment(call.name()), call.list(), AtomicType.DOUBLE);
    }

    @SqlFunction(
            names = "kurtosis",
            takes = "double",
            returns = "double",
            description = "The excess kurtosis of a population; NULL if all values are equal.",
            example = "kurtosis(x) => -1.5")
    public static Expression kurtosis(Arguments call) {
        return new AggregateCall(new CentralMoment(call.name()), call.list(), AtomicType.DOUBLE);
    }

    @SqlFunction(
            names = "corr",
            takes = "double, double",
            returns = "double",
            description = "Pearson's coefficient of correlation; NULL if either argument does not vary.",
            example = "corr(x, abs(x)) => 1.0")
    public static Expression correlation(Arguments call) {
        return pairs(call, Regression.Statistic.CORRELATION);
    }

    @SqlFunction(
            names = "covar_samp",
            takes = "double, double",
            returns = "double",
            description = "The covariance of a sample; NULL for fewer than two pairs.",
            example = "covar_samp(x, abs(x)) => 7.0")
    public static Expression sampleCovariance(Arguments call) {
        return pairs(call, Regression.Statistic.SAMPLE_COVARIANCE);
    }

    @SqlFunction(
            names = "covar_pop",
            takes = "double, double",
            returns = "double",
            description = "The covariance of a whole population.",
            example = "covar_pop(x, abs(x)) => 4.666666666666667")
    public static Expression populationCovariance(Arguments call) {
        return pairs(call, Regression.Statistic.POPULATION_COVARIANCE);
    }

    @SqlFunction(
            names = "regr_r2",
            takes = "double, double",
            returns = "double",
            description = "The coefficient of determination of the least-squares line through pairs (y, x).",
            example = "regr_r2(x, abs(x)) => 1.0")
    public static Expression determination(Arguments call) {
        return pairs(call, Regression.Statistic.DETERMINATION);
    }

    @SqlFunction(
            names = "regr_slope",
            takes = "double, double",
            returns = "double",
            description = "The slope of the least-squares line through pairs (y, x).",
            example = "regr_slope(x, abs(x)) => 1.0")
    public static Expression slope(Arguments call) {
        return pairs(call, Regression.Statistic.SLOPE);
    }

    @SqlFunction(
            names = "regr_intercept",
            takes = "double, double",
            returns = "double",
            description = "The value at x = 0 of the least-squares line through pairs (y, x).",
            example = "regr_intercept(x, abs(x)) => 0.0")
    public static Expression intercept(Arguments call) {
        return pairs(call, Regression.Statistic.INTERCEPT);
    }

    @SqlFunction(
            names = "regr_sxx",
            takes = "double, double",
            returns = "double",
            description = "The sum of the squared deviations of x from its mean, over pairs (y, x).",
            example = "regr_sxx(x, abs(x)) => 14.0")
    public static Expression xSquares(Arguments call) {
        return pairs(call, Regression.Statistic.X_SQUARES);
    }

    @SqlFunction(
            names = "regr_syy",
            takes = "double, double",
            returns = "double",
            description = "The sum of the squared deviations of y from its mean, over pairs (y, x).",
            example = "regr_syy(x, abs(x)) => 14.0")
    public static Expression ySquares(Arguments call) {
        return pairs(call, Regression.Statistic.Y_SQUARES);
    }

    @SqlFunction(
            names = "regr_sxy",
            takes = "double, double",
            returns = "double",
            description = "The sum of the products of the deviations of y and x from their means.",
            example = "regr_sxy(x, abs(x)) => 14.0")
    public static Expression products(Arguments call) {
        return pairs(call, Regression.Statistic.PRODUCTS);
    }

    @SqlFunction(
            names = "regr_count",
            takes = "numeric, numeric",
            returns = "bigint",
            description = "The number of pairs in which neither value is NULL.",
            example = "regr_count(x, 1) => 3")
    public static Expression pairCount(Arguments call) {
        return Aggregates.count(call.list());
    }

    @SqlFunction(
            names = "regr_avgx",
            takes = "numeric, numeric",
            returns = "as avg",
            description = "The mean of x over pairs (y, x) in which neither is NULL.",
            example = "regr_avgx(1, x) => 3.0")
    public static Expression xMean(Arguments call) {
        return meanBeside(call.get(1), call.get(0));
    }

    @SqlFunction(
            names = "regr_avgy",
            takes = "numeric, numeric",
            returns = "as avg",
            description = "The mean of y over pairs (y, x) in which neither is NULL.",
            example = "regr_avgy(x, 1) => 3.0")
    public static Expression yMean(Arguments call) {
        return meanBeside(call.get(0), call.get(1));
    }

    private static Expression pairs(Arguments call, Regression.Statistic statistic) {
        return new AggregateCall(new Regression(call.name(), statistic), call.list(), AtomicType.DOUBLE);
    }

    private static Expression meanBeside(Expression value, Expression partner) {
        return Aggregates.average(CaseWhen.of(new IsNotNull(partner), value, Literal.nullOf(value.type())));
    }
}
