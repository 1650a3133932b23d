package dev.sinter.aggregate;

import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;

/**
 * A running mean and sum of squared deviations, by Welford's update and Chan's merge. Unlike a sum of squares, they
 * keep their digits when the values lie far from zero.
 */
public final class Moments {
    private Moments() {}

    @Scalar
    public static double nextMean(double count, double mean, double value) {
        return mean + (value - mean) / (count + 1);
    }

    @Scalar
    public static double nextSquares(double count, double mean, double squares, double value) {
        double deviation = value - mean;
        return squares + deviation * (deviation - deviation / (count + 1));
    }

    @Scalar
    public static double mergeMeans(double count, double mean, double otherCount, double otherMean) {
        if (count == 0 || otherCount == 0) {
            return count == 0 ? otherMean : mean;
        }
        return mean + (otherMean - mean) / (count + otherCount) * otherCount;
    }

    @Scalar
    public static double mergeSquares(
            double count, double mean, double squares, double otherCount, double otherMean, double otherSquares) {
        if (count == 0 || otherCount == 0) {
            return squares + otherSquares;
        }
        double gap = otherMean - mean;
        return squares + otherSquares + gap * (gap / (count + otherCount)) * count * otherCount;
    }

    /** A sample has one degree of freedom less than it has values. With none left the result is NULL. */
    @Scalar(returnsNull = true)
    public static double spread(double count, double squares, int degreesLost, boolean root, Value out) {
        out.isNull = count <= degreesLost;
        double variance = squares / (count - degreesLost);
        return root ? Math.sqrt(variance) : variance;
    }
}
