package dev.sinter.aggregate;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;

/** {@code skewness} and {@code kurtosis}, from running sums of the powers of the deviations from the mean. */
public record CentralMoment(String name) implements AggregateFunction {
    @Override
    public Expression declare(AggregateBuffer buffer, List<Expression> arguments, DataType result) {
        List<Attribute> slots =
                buffer.accumulate("shape", arguments, buffer.present(arguments), () -> slots(arguments.get(0)));
        return call(name, slots.get(0), slots.get(2), slots.get(name.equals("skewness") ? 3 : 4));
    }

    private static List<Accumulator.Slot> slots(Expression value) {
        List<Accumulator.Slot> slots = new ArrayList<>(Variance.moments(value));
        Attribute count = slots.get(0).current();
        Attribute otherCount = slots.get(0).incoming();
        Attribute mean = slots.get(1).current();
        Accumulator.Slot squares = slots.get(2);
        SlotDefinition cubes = new SlotDefinition("cubes", AtomicType.DOUBLE);
        SlotDefinition fourths = new SlotDefinition("fourths", AtomicType.DOUBLE);
        Expression deviation = call("gap", mean, value);
        Expression gap = call("gap", mean, slots.get(1).incoming());
        Expression nextCubes = call("nextCubes", count, deviation, squares.update(), cubes.current());
        slots.add(cubes.slot(
                Literal.of(0.0),
                nextCubes,
                call(
                        "mergeCubes",
                        count,
                        otherCount,
                        gap,
                        squares.current(),
                        squares.incoming(),
                        cubes.current(),
                        cubes.incoming())));
        slots.add(fourths.slot(
                Literal.of(0.0),
                call("nextFourths", count, deviation, squares.update(), nextCubes, fourths.current()),
                call(
                        "mergeFourths",
                        count,
                        otherCount,
                        gap,
                        squares.current(),
                        squares.incoming(),
                        cubes.current(),
                        cubes.incoming(),
                        fourths.current(),
                        fourths.incoming())));
        return slots;
    }

    private static Expression call(String method, Expression... arguments) {
        return Call.of(Implementation.of(CentralMoment.class, method), AtomicType.DOUBLE, arguments);
    }

    @Scalar
    public static double gap(double from, double to) {
        return to - from;
    }

    @Scalar
    public static double nextCubes(double count, double deviation, double nextSquares, double cubes) {
        double step = deviation / (count + 1);
        return cubes - 3 * step * nextSquares + deviation * (deviation * deviation - step * step);
    }

    @Scalar
    public static double nextFourths(
            double count, double deviation, double nextSquares, double nextCubes, double fourths) {
        double step = deviation / (count + 1);
        return fourths
                - 4 * step * nextCubes
                - 6 * (step * step) * nextSquares
                + deviation * (deviation * (deviation * deviation) - step * (step * step));
    }

    @Scalar
    public static double mergeCubes(
            double count,
            double otherCount,
            double gap,
            double squares,
            double otherSquares,
            double cubes,
            double otherCubes) {
        if (count == 0 || otherCount == 0) {
            return cubes + otherCubes;
        }
        double step = gap / (count + otherCount);
        return cubes
                + otherCubes
                + step * step * gap * count * otherCount * (count - otherCount)
                + 3 * step * (count * otherSquares - otherCount * squares);
    }

    @Scalar
    public static double mergeFourths(
            double count,
            double otherCount,
            double gap,
            double squares,
            double otherSquares,
            double cubes,
            double otherCubes,
            double fourths,
            double otherFourths) {
        if (count == 0 || otherCount == 0) {
            return fourths + otherFourths;
        }
        double step = gap / (count + otherCount);
        double balance = count * count - count * otherCount + otherCount * otherCount;
        return fourths
                + otherFourths
                + step * step * step * gap * count * otherCount * balance
                + 6 * step * step * (count * count * otherSquares + otherCount * otherCount * squares)
                + 4 * step * (count * otherCubes - otherCount * cubes);
    }

    @Scalar(returnsNull = true)
    public static double skewness(double count, double squares, double cubes, Value out) {
        out.isNull = squares == 0;
        return Math.sqrt(count) * cubes / Math.sqrt(squares * squares * squares);
    }

    @Scalar(returnsNull = true)
    public static double kurtosis(double count, double squares, double fourths, Value out) {
        out.isNull = squares == 0;
        return count * fourths / (squares * squares) - 3;
    }
}
