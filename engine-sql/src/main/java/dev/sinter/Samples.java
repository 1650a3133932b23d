package dev.sinter;

import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.analysis.unresolved.UnresolvedLambda;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Takes random parts of a Dataset. With one seed, each action on the same rows takes the same ones. */
final class Samples {
    private static final int MOST_COPIES = 500;
    private static final int FRACTION_BITS = 53;
    /** The probability of more copies of a row than are provided for. */
    private static final double NEGLIGIBLE = 1e-12;

    private Samples() {}

    static DataFrame withoutReplacement(DataFrame frame, double fraction, long seed) {
        checkFraction(fraction);
        return frame.filter(draw(seed).lt(fraction));
    }

    /** Repeats each row as often as a Poisson distribution says. */
    static DataFrame withReplacement(DataFrame frame, double fraction, long seed) {
        if (!(fraction >= 0 && fraction <= MOST_COPIES)) {
            throw new SinterException(
                    "22023", "The fraction of a sample must be from 0 to " + MOST_COPIES + ", not " + fraction);
        }
        // A row has one copy for each cumulative probability that its draw reaches.
        List<Double> thresholds = new ArrayList<>();
        double probability = Math.exp(-fraction);
        double cumulative = probability;
        thresholds.add(cumulative);
        while (cumulative < 1 - NEGLIGIBLE && probability > 0) {
            probability *= fraction / thresholds.size();
            cumulative += probability;
            thresholds.add(cumulative);
        }
        DataFrame drawn = plus(frame, draw(seed));
        List<String> parameter = List.of("threshold");
        Column reached = Column.of(new UnresolvedAttribute(parameter)).leq(last(drawn));
        Column copies = Functions.callFunction(
                "filter", Functions.lit(thresholds), Column.of(new UnresolvedLambda(parameter, reached.operand())));
        return columnsOf(frame, plus(drawn, Functions.explode(copies)));
    }

    static List<DataFrame> split(DataFrame frame, double[] weights, long seed) {
        double total = 0;
        for (double weight : weights) {
            total += weight >= 0 ? weight : Double.NaN;
        }
        if (!(total > 0 && Double.isFinite(total))) {
            throw new SinterException(
                    "22023", "The weights must not be negative or all zero, and are " + Arrays.toString(weights));
        }
        List<DataFrame> parts = new ArrayList<>();
        double sum = 0;
        for (double weight : weights) {
            double from = sum / total;
            sum += weight;
            parts.add(part(frame, from, sum / total, seed));
        }
        return parts;
    }

    /** The rows whose draws, which lie from 0 to 1, are in a range. */
    static DataFrame part(DataFrame frame, double from, double to, long seed) {
        DataFrame drawn = plus(frame, drawFromValues(frame, seed));
        return columnsOf(
                frame, drawn.filter(last(drawn).geq(from).and(last(drawn).lt(to))));
    }

    /** Keeps a fraction of the rows with each of some values, and no others. */
    static DataFrame stratified(DataFrame frame, Column stratum, Map<?, Double> fractions, long seed) {
        Column fraction = Functions.when(Functions.lit(false), 0.0);
        for (Map.Entry<?, Double> entry : fractions.entrySet()) {
            checkFraction(entry.getValue());
            fraction = fraction.when(stratum.eqNullSafe(entry.getKey()), entry.getValue());
        }
        return frame.filter(draw(seed).lt(fraction.otherwise(0.0)));
    }

    private static void checkFraction(double fraction) {
        if (!(fraction >= 0 && fraction <= 1)) {
            throw new SinterException("22023", "The fraction of a sample must be from 0 to 1, not " + fraction);
        }
    }

    /**
     * Each part of a split runs the query anew, and on Spark in other partitions. So a row's draw comes from its values
     * and its number among the equal rows, and not from its place.
     */
    private static Column drawFromValues(DataFrame frame, long seed) {
        List<Column> values = new ArrayList<>(List.of(Functions.lit(seed)));
        for (Attribute column : frame.plan.output()) {
            if (column.type().isOrderable()) {
                values.add(Column.of(column));
            }
        }
        if (values.size() == 1) {
            return draw(seed);
        }
        Column[] keys = values.subList(1, values.size()).toArray(new Column[0]);
        values.add(Functions.row_number().over(Window.partitionBy(keys).orderBy(keys[0])));
        Column bits = Functions.callFunction("xxhash64", values.toArray(new Column[0]));
        return Functions.callFunction("shiftrightunsigned", bits, Functions.lit(Long.SIZE - FRACTION_BITS))
                .divide((double) (1L << FRACTION_BITS));
    }

    private static Column draw(long seed) {
        return Functions.callFunction("rand", Functions.lit(seed));
    }

    private static DataFrame plus(DataFrame frame, Column value) {
        List<Expression> items = new ArrayList<>(frame.plan.output());
        items.add(value.as("draw").item());
        return frame.derive(new Select(items, frame.plan));
    }

    private static Column last(DataFrame frame) {
        return Column.of(frame.plan.output().get(frame.plan.output().size() - 1));
    }

    private static DataFrame columnsOf(DataFrame original, DataFrame wider) {
        return wider.derive(
                new Select(wider.plan.output().subList(0, original.plan.output().size()), wider.plan));
    }
}
