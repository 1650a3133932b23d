package dev.sinter.function.math;

import dev.sinter.function.SqlFunction;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;

/** Factorials, and the buckets of a histogram. */
public final class Counting {
    public static final String NAMES = "factorial width_bucket";

    private Counting() {}

    @SqlFunction(
            names = "factorial",
            takes = "int",
            returns = "bigint",
            description = "The factorial of 0 to 20, and NULL for any other number.",
            example = "factorial(6) => 720")
    @Scalar(returnsNull = true)
    public static long factorial(int count, Value out) {
        out.isNull = count < 0 || count > 20;
        long product = 1;
        for (int factor = 2; factor <= count && !out.isNull; factor++) {
            product *= factor;
        }
        return product;
    }

    @SqlFunction(
            names = "width_bucket",
            takes = "double, double, double, bigint",
            returns = "bigint",
            description =
                    "Which of so many equal buckets between two bounds a number or an interval falls in, from 1. Before the first is 0, and after the last is one more than the count.",
            example = "width_bucket(35, 0, 100, 10) => 4")
    @Scalar(returnsNull = true)
    public static long bucket(double value, double from, double to, long count, Value out) {
        out.isNull = count <= 0
                || count == Long.MAX_VALUE
                || Double.isNaN(value)
                || from == to
                || !Double.isFinite(from)
                || !Double.isFinite(to);
        boolean rising = from < to;
        if (rising ? value < from : value > from) {
            return 0;
        }
        if (rising ? value >= to : value <= to) {
            return count + 1;
        }
        return (long) ((double) count * (value - from) / (to - from)) + 1;
    }

    @SqlFunction(names = "width_bucket", takes = "day-time, day-time, day-time, bigint", returns = "bigint")
    @Scalar(returnsNull = true)
    public static long bucketOfTime(long value, long from, long to, long count, Value out) {
        return bucket((double) value, (double) from, (double) to, count, out);
    }

    @SqlFunction(names = "width_bucket", takes = "year-month, year-month, year-month, bigint", returns = "bigint")
    @Scalar(returnsNull = true)
    public static long bucketOfMonths(long value, long from, long to, long count, Value out) {
        return bucket((double) value, (double) from, (double) to, count, out);
    }
}
