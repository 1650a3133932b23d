package dev.sinter;

import dev.sinter.text.Names;
import dev.sinter.types.AtomicType;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * Statistics of a Dataset's columns. The methods that return numbers run a query.
 *
 * <pre>{@code
 * double median = orders.stat().approxQuantile("amount", new double[] {0.5}, 0.01)[0];
 * }</pre>
 */
public final class DataFrameStatFunctions {
    private static final double USUAL_SUPPORT = 0.01;
    private static final double LEAST_SUPPORT = 1e-4;

    private final DataFrame frame;

    DataFrameStatFunctions(DataFrame frame) {
        this.frame = frame;
    }

    /** The sample covariance, or 0 for fewer than two rows. As in Spark, NULL counts as 0. */
    public double cov(String first, String second) {
        Row result = frame.agg(Functions.callFunction("covar_samp", zeroed(first), zeroed(second)))
                .first();
        return result.isNullAt(0) ? 0 : result.getDouble(0);
    }

    /** Pearson's correlation, or NaN if a column does not vary. As in Spark, NULL counts as 0. */
    public double corr(String first, String second) {
        Column x = zeroed(first);
        Column y = zeroed(second);
        Column spread = Functions.callFunction("var_pop", x).multiply(Functions.callFunction("var_pop", y));
        Row result = frame.agg(Functions.when(spread.gt(0), Functions.callFunction("corr", x, y)))
                .first();
        return result.isNullAt(0) ? Double.NaN : result.getDouble(0);
    }

    /** The only method is {@code "pearson"}. */
    public double corr(String first, String second, String method) {
        if (!method.equals("pearson")) {
            throw new SinterException("0A000", "The correlation method '" + method + "' is not supported");
        }
        return corr(first, second);
    }

    /** Values whose ranks are off by at most the given fraction of the rows. Empty if all are NULL or NaN. */
    public double[] approxQuantile(String column, double[] probabilities, double relativeError) {
        return approxQuantile(new String[] {column}, probabilities, relativeError)[0];
    }

    public double[][] approxQuantile(String[] columns, double[] probabilities, double relativeError) {
        if (!(relativeError >= 0)) {
            throw new SinterException("22023", "The relative error must not be negative, and is " + relativeError);
        }
        Column accuracy = Functions.lit(Math.max(1, (int) Math.ceil(1 / relativeError)));
        Column fractions = Functions.lit(Arrays.stream(probabilities).boxed().toList());
        Column[] quantiles = new Column[columns.length];
        for (int i = 0; i < columns.length; i++) {
            Column values = DataFrameNaFunctions.withoutNaN(number(columns[i]), AtomicType.DOUBLE);
            quantiles[i] = Functions.callFunction("approx_percentile", values, fractions, accuracy);
        }
        double[][] results = new double[columns.length][0];
        if (columns.length > 0 && probabilities.length > 0) {
            Row row = frame.select(quantiles).first();
            for (int i = 0; i < columns.length; i++) {
                List<Double> found = row.getList(i);
                if (found != null) {
                    results[i] = found.stream().mapToDouble(Double::doubleValue).toArray();
                }
            }
        }
        return results;
    }

    /** Counts the rows with each pair of values: a row for each of the first column's, a column for the second's. */
    public DataFrame crosstab(String first, String second) {
        return frame.groupBy(label(first).as(first + "_" + second))
                .pivot(label(second))
                .count()
                .na()
                .fill(0);
    }

    public DataFrame freqItems(String[] columns) {
        return freqItems(columns, USUAL_SUPPORT);
    }

    /** One row, with an array for each column of exactly the values that at least this fraction of the rows have. */
    public DataFrame freqItems(String[] columns, double support) {
        if (!(support >= LEAST_SUPPORT && support <= 1)) {
            throw new SinterException("22023", "The support must be from 0.0001 to 1, not " + support);
        }
        DataFrame result = frame.session.range(1).select();
        for (String column : columns) {
            result = result.crossJoin(frame.groupBy(Functions.col(column).as("item"))
                    .count()
                    .withColumn("total", Functions.expr("sum(count) OVER ()"))
                    .filter(Functions.col("count")
                            .divide(Functions.col("total"))
                            .geq(support))
                    // Inside a struct, a NULL is collected too.
                    .agg(Functions.expr("collect_list(struct(item)).item").as(column + "_freqItems")));
        }
        return result;
    }

    public DataFrame sampleBy(String column, Map<?, Double> fractions, long seed) {
        return sampleBy(Functions.col(column), fractions, seed);
    }

    /** Takes a fraction of the rows with each value, and none of those with other values. */
    public DataFrame sampleBy(Column stratum, Map<?, Double> fractions, long seed) {
        return Samples.stratified(frame, stratum, fractions, seed);
    }

    private static Column label(String column) {
        return Functions.coalesce(Functions.col(column).cast(AtomicType.STRING), Functions.lit("null"));
    }

    private Column zeroed(String column) {
        return Functions.coalesce(number(column), Functions.lit(0.0));
    }

    private Column number(String column) {
        if (!frame.select(column).plan.output().get(0).type().isNumeric()) {
            throw new SinterException("42K09", Names.quote(column) + " is not a numeric column");
        }
        return Functions.col(column).cast(AtomicType.DOUBLE);
    }
}
