package dev.sinter.coercion;

import dev.sinter.context.Dialect;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DayTimeIntervalType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Layout;
import dev.sinter.types.TimeType;
import dev.sinter.types.YearMonthIntervalType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The conversions that happen without being written, by Spark's rules for ANSI mode. */
public final class Coercion {
    private static final List<AtomicType> INTEGERS =
            List.of(AtomicType.BYTE, AtomicType.SHORT, AtomicType.INT, AtomicType.LONG);

    private Coercion() {}

    /** The type in which values of both types meet, as in CASE, UNION and IN; null if there is none. */
    public static @Nullable DataType commonType(DataType left, DataType right) {
        if (left.equals(right) || right == AtomicType.NULL) {
            return left;
        }
        if (left == AtomicType.NULL) {
            return right;
        }
        if (left == AtomicType.STRING || right == AtomicType.STRING) {
            return promoteString(left == AtomicType.STRING ? right : left);
        }
        return switch (left.kind()) {
            case BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, DECIMAL -> right.isNumeric() ? commonNumber(left, right) : null;
            case DATE, TIMESTAMP, TIMESTAMP_NTZ -> {
                boolean zoned = left == AtomicType.TIMESTAMP || right == AtomicType.TIMESTAMP;
                yield !isDatetime(right) ? null : zoned ? AtomicType.TIMESTAMP : AtomicType.TIMESTAMP_NTZ;
            }
            case TIME ->
                right instanceof TimeType other
                        ? new TimeType(Math.max(((TimeType) left).precision(), other.precision()))
                        : null;
            case DAY_TIME_INTERVAL ->
                left instanceof DayTimeIntervalType a && right instanceof DayTimeIntervalType b
                        ? new DayTimeIntervalType(least(a.start(), b.start()), greatest(a.end(), b.end()))
                        : null;
            case YEAR_MONTH_INTERVAL ->
                right instanceof YearMonthIntervalType ? YearMonthIntervalType.YEAR_TO_MONTH : null;
            case ARRAY, MAP, STRUCT, OBJECT -> NestedCoercion.commonType(left, right, Coercion::commonType);
            case NULL, BOOLEAN, STRING, BINARY, CALENDAR_INTERVAL, VARIANT -> null;
        };
    }

    /** The common type of all, taken from left to right; void for an empty list. */
    public static @Nullable DataType commonType(List<? extends DataType> types) {
        DataType common = AtomicType.NULL;
        for (DataType type : types) {
            common = commonType(common, type);
            if (common == null) {
                return null;
            }
        }
        return common;
    }

    /** As {@link #commonType(DataType, DataType)}, by the rules of a dialect. */
    public static @Nullable DataType commonType(DataType left, DataType right, Dialect dialect) {
        return dialect.ansi() ? commonType(left, right) : LegacyCoercion.commonType(left, right);
    }

    /** As {@link #commonType(List)}, by the rules of a dialect. */
    public static @Nullable DataType commonType(List<? extends DataType> types, Dialect dialect) {
        return dialect.ansi() ? commonType(types) : LegacyCoercion.commonType(types);
    }

    /** The common type where neither text nor another type turns into the other, as in VALUES and {@code greatest}. */
    public static @Nullable DataType commonTypeApartFromText(DataType left, DataType right, Dialect dialect) {
        if (!dialect.ansi()) {
            return LegacyCoercion.apartFromText(left, right);
        }
        DataType common = commonType(left, right);
        return (left == AtomicType.STRING || right == AtomicType.STRING) && common != AtomicType.STRING ? null : common;
    }

    /** Whether an argument of one type is accepted where a function wants the other. */
    public static boolean canImplicitlyCast(DataType from, DataType to) {
        if (from == AtomicType.STRING) {
            return to != AtomicType.NULL && to.layout() != Layout.NESTED;
        }
        if (from.layout() == Layout.NESTED) {
            return NestedCoercion.partsConvert(from, to, Coercion::canImplicitlyCast);
        }
        return canStore(from, to);
    }

    /** Whether INSERT puts a value of one type into a column of the other. Text is never parsed on the way. */
    public static boolean canStore(DataType from, DataType to) {
        if (from.equals(to) || from == AtomicType.NULL) {
            return true;
        }
        if (to == AtomicType.STRING && from.layout() != Layout.NESTED) {
            return true;
        }
        return switch (from.kind()) {
            case BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, DECIMAL -> to.isNumeric();
            case DATE -> isDatetime(to);
            case TIME -> to.equals(commonType(from, to));
            case TIMESTAMP, TIMESTAMP_NTZ -> isDatetime(to) || to instanceof TimeType;
            case DAY_TIME_INTERVAL, YEAR_MONTH_INTERVAL -> from.kind() == to.kind();
            case ARRAY, MAP, STRUCT, OBJECT -> NestedCoercion.partsConvert(from, to, Coercion::canStore);
            case NULL, BOOLEAN, STRING, BINARY, CALENDAR_INTERVAL, VARIANT -> false;
        };
    }

    /** The smallest decimal type that holds every value of an integer or decimal type. */
    public static DecimalType asDecimal(DataType type) {
        if (type instanceof DecimalType decimal) {
            return decimal;
        }
        return new DecimalType(
                type == AtomicType.BYTE ? 3 : type == AtomicType.SHORT ? 5 : type == AtomicType.INT ? 10 : 20, 0);
    }

    /** Whether this is date or a timestamp of either kind. */
    public static boolean isDatetime(DataType type) {
        return type == AtomicType.DATE || type == AtomicType.TIMESTAMP || type == AtomicType.TIMESTAMP_NTZ;
    }

    /** Whether this is a timestamp of either kind. */
    public static boolean isTimestamp(DataType type) {
        return type == AtomicType.TIMESTAMP || type == AtomicType.TIMESTAMP_NTZ;
    }

    /** Whether this is an interval of either kind. */
    public static boolean isInterval(DataType type) {
        return type instanceof DayTimeIntervalType || type instanceof YearMonthIntervalType;
    }

    private static DataType commonNumber(DataType left, DataType right) {
        if (left.isFloating() || right.isFloating()) {
            return AtomicType.DOUBLE;
        }
        if (left.isIntegral() && right.isIntegral()) {
            return INTEGERS.indexOf(left) > INTEGERS.indexOf(right) ? left : right;
        }
        DecimalType a = asDecimal(left);
        DecimalType b = asDecimal(right);
        int whole = Math.max(a.precision() - a.scale(), b.precision() - b.scale());
        // Past 38 digits the fraction gives way, so that every value still fits.
        int scale = Math.min(Math.max(a.scale(), b.scale()), DecimalType.MAX_PRECISION - whole);
        return new DecimalType(whole + scale, scale);
    }

    private static @Nullable DataType promoteString(DataType other) {
        return switch (other.kind()) {
            case BYTE, SHORT, INT, LONG -> AtomicType.LONG;
            case FLOAT, DOUBLE, DECIMAL -> AtomicType.DOUBLE;
            case NULL, BOOLEAN, STRING, BINARY, DATE, TIME, TIMESTAMP, TIMESTAMP_NTZ, VARIANT -> other;
            case CALENDAR_INTERVAL, DAY_TIME_INTERVAL, YEAR_MONTH_INTERVAL, ARRAY, MAP, STRUCT, OBJECT -> null;
        };
    }

    private static <T extends Enum<T>> T least(T a, T b) {
        return a.compareTo(b) <= 0 ? a : b;
    }

    private static <T extends Enum<T>> T greatest(T a, T b) {
        return a.compareTo(b) >= 0 ? a : b;
    }
}
