package dev.sinter.aggregate.state;

import dev.sinter.cast.Casts;
import dev.sinter.datetime.TimesOfDay;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Layout;
import dev.sinter.types.TimeType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** Percentiles and histograms work on doubles, whatever the type of their values. */
public final class DoubleValues {
    private DoubleValues() {}

    /** A number as a double; a date, a timestamp or an interval as the double of its stored integer. */
    public static Expression of(Expression value) {
        if (value.type().isNumeric() || value.type() == AtomicType.NULL) {
            return Casts.to(value, AtomicType.DOUBLE);
        }
        String method = value.type().layout() == Layout.INT ? "storedInt" : "storedLong";
        return Call.of(Implementation.of(DoubleValues.class, method), AtomicType.DOUBLE, value);
    }

    @Scalar
    public static double storedInt(int value) {
        return value;
    }

    @Scalar
    public static double storedLong(long value) {
        return (double) value;
    }

    /** The way back. An integer loses the fraction. */
    static void append(double real, ColumnVector column) {
        if (column instanceof DoubleVector reals) {
            reals.ensureCapacity(reals.size + 1L);
            reals.values[reals.size++] = real;
            return;
        }
        Value value = new Value();
        if (column.type instanceof DecimalType type) {
            // The double nearest to the type's greatest value can lie above it.
            BigInteger limit = BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE);
            BigInteger unscaled = BigDecimal.valueOf(real)
                    .setScale(type.scale(), RoundingMode.HALF_UP)
                    .unscaledValue();
            value.setUnscaled(unscaled.min(limit).max(limit.negate()));
        } else if (column.type instanceof TimeType time) {
            value.setLong(TimesOfDay.truncate((long) real, TimesOfDay.step(time)));
        } else {
            value.setDouble(real).setLong((long) real);
        }
        column.append(value);
    }

    /** Appends the value at each fraction: as an array if the column holds arrays, and otherwise the only one. */
    static void appendEach(List<Double> fractions, DoubleUnaryOperator valueAt, ColumnVector column) {
        if (fractions.isEmpty()) {
            column.appendNull();
        } else if (column instanceof ArrayVector arrays) {
            int start = arrays.elements.size;
            for (double fraction : fractions) {
                append(valueAt.applyAsDouble(fraction), arrays.elements);
            }
            arrays.appendArray(start);
        } else {
            append(valueAt.applyAsDouble(fractions.get(0)), column);
        }
    }
}
