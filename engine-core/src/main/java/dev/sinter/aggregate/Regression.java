package dev.sinter.aggregate;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.List;

/** The statistics of pairs {@code (y, x)}, all of which share one accumulator. A pair with a NULL is left out. */
public record Regression(String name, Statistic statistic) implements AggregateFunction {
    /** What is made of the sums. */
    public enum Statistic {
        CORRELATION,
        SAMPLE_COVARIANCE,
        POPULATION_COVARIANCE,
        DETERMINATION,
        SLOPE,
        INTERCEPT,
        X_SQUARES,
        Y_SQUARES,
        PRODUCTS
    }

    @Override
    public Expression declare(AggregateBuffer buffer, List<Expression> arguments, DataType result) {
        List<Attribute> slots = buffer.accumulate(
                "pairs", arguments, buffer.present(arguments), () -> slots(arguments.get(0), arguments.get(1)));
        return Call.of(
                Implementation.of(Regression.class, "finish", statistic), result, slots.toArray(new Expression[0]));
    }

    private static List<Accumulator.Slot> slots(Expression y, Expression x) {
        SlotDefinition count = new SlotDefinition("count", AtomicType.DOUBLE);
        SlotDefinition yMean = new SlotDefinition("mean", AtomicType.DOUBLE);
        SlotDefinition xMean = new SlotDefinition("mean", AtomicType.DOUBLE);
        return List.of(
                count.folding(
                        Literal.of(0.0), Sums.method("addDouble"), Literal.of(1.0), Domain.ANY.withNullable(false)),
                Variance.mean(count, yMean, y),
                Variance.mean(count, xMean, x),
                products(count, yMean, y, yMean, y),
                products(count, xMean, x, xMean, x),
                products(count, yMean, y, xMean, x));
    }

    /** The sum of the products of two values' deviations from their means. */
    private static Accumulator.Slot products(
            SlotDefinition count,
            SlotDefinition leftMean,
            Expression left,
            SlotDefinition rightMean,
            Expression right) {
        SlotDefinition sum = new SlotDefinition("products", AtomicType.DOUBLE);
        return sum.slot(
                Literal.of(0.0),
                call(
                        "nextProducts",
                        sum.current(),
                        count.current(),
                        leftMean.current(),
                        left,
                        rightMean.current(),
                        right),
                call(
                        "mergeProducts",
                        sum.current(),
                        sum.incoming(),
                        count.current(),
                        count.incoming(),
                        leftMean.current(),
                        leftMean.incoming(),
                        rightMean.current(),
                        rightMean.incoming()));
    }

    private static Expression call(String method, Expression... arguments) {
        return Call.of(Implementation.of(Regression.class, method), AtomicType.DOUBLE, arguments);
    }

    @Scalar
    public static double nextProducts(
            double sum, double count, double leftMean, double left, double rightMean, double right) {
        return sum + (left - leftMean) * (right - Moments.nextMean(count, rightMean, right));
    }

    @Scalar
    public static double mergeProducts(
            double sum,
            double otherSum,
            double count,
            double otherCount,
            double leftMean,
            double otherLeftMean,
            double rightMean,
            double otherRightMean) {
        if (count == 0 || otherCount == 0) {
            return sum + otherSum;
        }
        double step = (otherRightMean - rightMean) / (count + otherCount);
        return sum + otherSum + (otherLeftMean - leftMean) * step * count * otherCount;
    }

    @Scalar(returnsNull = true)
    public static double finish(
            double count,
            double yMean,
            double xMean,
            double ySquares,
            double xSquares,
            double products,
            Statistic statistic,
            Value out) {
        out.isNull = count == 0
                || switch (statistic) {
                    case CORRELATION -> count == 1 || xSquares * ySquares == 0;
                    case SAMPLE_COVARIANCE -> count == 1;
                    case DETERMINATION, SLOPE, INTERCEPT -> xSquares == 0;
                    default -> false;
                };
        double correlation = products / Math.sqrt(xSquares * ySquares);
        return switch (statistic) {
            case CORRELATION -> correlation;
            case SAMPLE_COVARIANCE -> products / (count - 1);
            case POPULATION_COVARIANCE -> products / count;
            case DETERMINATION -> ySquares == 0 ? 1 : correlation * correlation;
            case SLOPE -> products / xSquares;
            case INTERCEPT -> yMean - products / xSquares * xMean;
            case X_SQUARES -> xSquares;
            case Y_SQUARES -> ySquares;
            case PRODUCTS -> products;
        };
    }
}
