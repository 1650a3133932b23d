package dev.sinter.optimizer.simplify;

import dev.sinter.datetime.TimesOfDay;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Domains;
import dev.sinter.expression.Literal;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.TimeType;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.LocalTime;
import org.jspecify.annotations.Nullable;

/** Where the values of one type of numbers or times lie among those of a wider one. */
final class NumberLine {
    private NumberLine() {}

    /** Whether a cast keeps every value exactly. */
    static boolean widens(DataType from, DataType to) {
        if (from instanceof TimeType narrow && to instanceof TimeType wide) {
            return narrow.precision() <= wide.precision();
        }
        if (to == AtomicType.DOUBLE) {
            return from == AtomicType.FLOAT || (from.isIntegral() && from != AtomicType.LONG);
        }
        return isExact(from)
                && isExact(to)
                && Domains.scaleOf(to) >= Domains.scaleOf(from)
                && min(to).compareTo(min(from)) <= 0
                && max(to).compareTo(max(from)) >= 0;
    }

    /**
     * The nearest value of a type at or above a number of a type that it {@link #widens} to, or at or below it; null if
     * there is none.
     */
    static @Nullable Literal nearest(Literal number, DataType type, boolean above) {
        if (type == AtomicType.FLOAT) {
            return nearestFloat(number.value().real, above);
        }
        if (type instanceof TimeType time) {
            long step = TimesOfDay.step(time);
            long nanos = TimesOfDay.truncate(number.value().low + (above ? step - 1 : 0), step);
            return nanos <= LocalTime.MAX.toNanoOfDay() ? Literal.of(nanos, type) : null;
        }
        BigDecimal exact = exactValue(number);
        if (above ? exact.compareTo(max(type)) > 0 : exact.compareTo(min(type)) < 0) {
            return null;
        }
        BigDecimal rounded = exact.max(min(type))
                .min(max(type))
                .setScale(Domains.scaleOf(type), above ? RoundingMode.CEILING : RoundingMode.FLOOR);
        return new Literal(new Value().setUnscaled(rounded.unscaledValue()), type);
    }

    private static Literal nearestFloat(double number, boolean above) {
        float nearest = (float) number;
        if (above ? nearest < number : nearest > number) {
            nearest = above ? Math.nextUp(nearest) : Math.nextDown(nearest);
        }
        return new Literal(new Value().setDouble(nearest), AtomicType.FLOAT);
    }

    /** NaN sorts above all numbers, so it and the infinities stand for numbers beyond any exact type. */
    private static BigDecimal exactValue(Literal number) {
        if (number.type() instanceof DecimalType decimal) {
            return number.value().decimal(decimal);
        }
        if (number.type().isIntegral()) {
            return BigDecimal.valueOf(number.value().low);
        }
        double real = number.value().real;
        return new BigDecimal(Double.isFinite(real) ? real : real < 0 ? -Double.MAX_VALUE : Double.MAX_VALUE);
    }

    private static boolean isExact(DataType type) {
        return type.isIntegral() || type instanceof DecimalType;
    }

    private static BigDecimal max(DataType type) {
        return type instanceof DecimalType decimal
                ? new BigDecimal(BigInteger.TEN.pow(decimal.precision()).subtract(BigInteger.ONE), decimal.scale())
                : BigDecimal.valueOf(Domain.of(type).max());
    }

    private static BigDecimal min(DataType type) {
        return type instanceof DecimalType
                ? max(type).negate()
                : BigDecimal.valueOf(Domain.of(type).min());
    }
}
