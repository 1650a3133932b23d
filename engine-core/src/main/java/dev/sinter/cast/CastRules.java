package dev.sinter.cast;

import dev.sinter.SinterException;
import dev.sinter.coercion.Coercion;
import dev.sinter.coercion.NestedCoercion;
import dev.sinter.datetime.Times;
import dev.sinter.datetime.TimesOfDay;
import dev.sinter.datetime.Zone;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Domains;
import dev.sinter.expression.Implementation;
import dev.sinter.numeric.Decimals;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DayTimeIntervalType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Layout;
import dev.sinter.types.TimeType;
import dev.sinter.types.YearMonthIntervalType;
import dev.sinter.types.ops.ScalarMethod;
import dev.sinter.types.ops.TypeOps;
import java.time.ZoneId;
import java.util.Locale;

/** Which casts exist, and the method of each. A method that takes a long or a double also serves the narrower types. */
public final class CastRules {
    private CastRules() {}

    /** Whether ANSI SQL allows a written cast between these types. */
    public static boolean canCast(DataType from, DataType to) {
        if (from == AtomicType.VARIANT || to == AtomicType.VARIANT) {
            return VariantCasts.canCast(from, to);
        }
        if (from.layout() == Layout.NESTED) {
            return to == AtomicType.STRING || NestedCoercion.partsConvert(from, to, CastRules::canCast);
        }
        if (from instanceof TimeType
                && (to instanceof TimeType
                        || Coercion.isTimestamp(to)
                        || to.isIntegral()
                        || to instanceof DecimalType)) {
            return true;
        }
        return Coercion.canImplicitlyCast(from, to)
                || (from.isNumeric() && convertsToNumber(to, from))
                || (to.isNumeric() && convertsToNumber(from, to));
    }

    private static boolean convertsToNumber(DataType type, DataType number) {
        return type == AtomicType.BOOLEAN
                || type == AtomicType.TIMESTAMP
                || (Coercion.isInterval(type) && !number.isFloating());
    }

    public static Implementation implement(DataType from, DataType to, ZoneId zone) {
        if (!canCast(from, to)) {
            throw new SinterException("42K09", "Type mismatch: " + from.sql() + " cannot be cast to " + to.sql())
                    .named("DATATYPE_MISMATCH.CAST_WITHOUT_SUGGESTION");
        }
        if (from == AtomicType.NULL) {
            return Implementation.of(NumberCasts.class, "fromVoid");
        }
        if ((from == AtomicType.VARIANT) != (to == AtomicType.VARIANT)) {
            return VariantCasts.implement(from, to, zone, false);
        }
        if (from.equals(to) || (from.layout() == Layout.BYTES && to.layout() == Layout.BYTES)) {
            return identity(to);
        }
        if (from.layout() == Layout.NESTED) {
            return NestedCasts.implement(from, to, zone, false);
        }
        if (to == AtomicType.STRING) {
            return implementation(TypeOps.of(from).formatter(from, zone));
        }
        if (from == AtomicType.STRING) {
            return implementation(TypeOps.of(to).parser(to, zone));
        }
        if (from instanceof TimeType || to instanceof TimeType) {
            return time(from, to, zone);
        }
        if (Coercion.isDatetime(from) || Coercion.isDatetime(to)) {
            return datetime(from, to, zone);
        }
        if (Coercion.isInterval(from) || Coercion.isInterval(to)) {
            return interval(from, to);
        }
        if (to == AtomicType.BOOLEAN) {
            String kind = from.isFloating() ? "double" : from.layout() == Layout.WIDE ? "wide" : "integer";
            return Implementation.of(NumberCasts.class, kind + "ToBoolean");
        }
        if (to instanceof DecimalType decimal) {
            return toDecimal(from, decimal);
        }
        return from instanceof DecimalType decimal ? fromDecimal(decimal, to) : primitive(from, to);
    }

    /** The method that returns its argument. */
    public static Implementation identity(DataType type) {
        return Implementation.of(
                NumberCasts.class,
                switch (type.layout()) {
                    case BOOLEAN -> "sameBoolean";
                    case INT -> "sameInt";
                    case LONG -> "toLong";
                    case FLOAT -> "doubleToFloat";
                    case DOUBLE -> "toDouble";
                    case WIDE -> "sameWide";
                    case BYTES -> "sameBytes";
                    case NESTED -> "sameNested";
                });
    }

    private static Implementation implementation(ScalarMethod method) {
        return Implementation.of(
                method.owner(), method.name(), method.prepared().toArray());
    }

    /** As a number, a time is seconds since midnight. */
    private static Implementation time(DataType from, DataType to, ZoneId zone) {
        if (to instanceof TimeType time) {
            if (from instanceof TimeType source) {
                return source.precision() <= time.precision()
                        ? identity(to)
                        : Implementation.of(TimesOfDay.class, "truncate", TimesOfDay.step(time));
            }
            return Implementation.of(TimesOfDay.class, "ofTimestamp", Zone.of(from, zone), TimesOfDay.step(time));
        }
        if (to instanceof DecimalType) {
            return Implementation.of(DecimalCasts.class, "rescale", TimeType.MAX_PRECISION, to);
        }
        return to.isIntegral()
                ? dividedToInteger(TimesOfDay.NANOS_PER_SECOND, to)
                : Implementation.of(TimesOfDay.class, "today", Zone.of(zone), Zone.of(to, zone));
    }

    private static Implementation datetime(DataType from, DataType to, ZoneId zone) {
        if (from == AtomicType.DATE || to == AtomicType.DATE) {
            String name = from == AtomicType.DATE ? "dateToTimestamp" : "timestampToDate";
            return Implementation.of(TemporalCasts.class, name, Zone.of(from == AtomicType.DATE ? to : from, zone));
        }
        if (from == AtomicType.TIMESTAMP_NTZ || to == AtomicType.TIMESTAMP_NTZ) {
            String name = to == AtomicType.TIMESTAMP ? "fromWallClock" : "toWallClock";
            return Implementation.of(TemporalCasts.class, name, Zone.of(zone));
        }
        if (from instanceof DecimalType decimal) {
            String name = from.layout() == Layout.WIDE ? "wideToTimestamp" : "decimalToTimestamp";
            return Implementation.of(TemporalCasts.class, name, decimal.scale());
        }
        if (to == AtomicType.TIMESTAMP) {
            return Implementation.of(
                    TemporalCasts.class, from.isIntegral() ? "integerToTimestamp" : "doubleToTimestamp");
        }
        if (to instanceof DecimalType) {
            return Implementation.of(TemporalCasts.class, "timestampToDecimal", to);
        }
        return to.layout() == Layout.INT
                ? Implementation.of(TemporalCasts.class, "timestampToInt", intMax(to), to)
                : Implementation.of(TemporalCasts.class, "timestampTo" + nameOf(to));
    }

    private static Implementation interval(DataType from, DataType to) {
        if (from.isNumeric()) {
            String name = from.layout() == Layout.WIDE ? "wideToInterval" : "numberToInterval";
            return Implementation.of(TemporalCasts.class, name, Domains.scaleOf(from), lastField(to), to);
        }
        if (!to.isNumeric()) {
            long unit = lastField(to);
            return unit == Times.MICROS_PER_SECOND || unit <= lastField(from)
                    ? identity(to)
                    : Implementation.of(TemporalCasts.class, "truncateInterval", unit);
        }
        long unit = lastField(from);
        if (to instanceof DecimalType) {
            boolean seconds = unit == Times.MICROS_PER_SECOND;
            return Implementation.of(TemporalCasts.class, "intervalToDecimal", seconds ? 1 : unit, seconds ? 6 : 0, to);
        }
        return dividedToInteger(unit, to);
    }

    /** The months or microseconds in an interval type's last field. */
    private static long lastField(DataType interval) {
        if (interval instanceof DayTimeIntervalType dayTime) {
            return Times.microsIn(dayTime.end());
        }
        return ((YearMonthIntervalType) interval).end() == YearMonthIntervalType.Unit.YEAR ? 12 : 1;
    }

    private static Implementation toDecimal(DataType from, DecimalType to) {
        int room = to.precision() - to.scale();
        if (from == AtomicType.BOOLEAN) {
            return Implementation.of(DecimalCasts.class, "fromBoolean", to).safeIf(room > 0);
        }
        if (from.isFloating()) {
            return Implementation.of(DecimalCasts.class, "fromDouble", to);
        }
        DecimalType source = from == AtomicType.LONG ? new DecimalType(19, 0) : Coercion.asDecimal(from);
        int change = to.scale() - source.scale();
        // Rounding may carry into one more digit.
        boolean safe = source.precision() - source.scale() + (change < 0 ? 1 : 0) <= room;
        if (from.layout() == Layout.WIDE) {
            return safe && change == 0
                    ? identity(to)
                    : Implementation.of(DecimalCasts.class, "rescaleWide", source.scale(), to)
                            .safeIf(safe);
        }
        if (!safe || change < 0 || change > DecimalType.MAX_LONG_PRECISION) {
            return Implementation.of(DecimalCasts.class, "rescale", source.scale(), to)
                    .safeIf(safe);
        }
        boolean wide = to.layout() == Layout.WIDE;
        if (change == 0) {
            return wide ? Implementation.of(Decimals.class, "widen") : identity(to);
        }
        return Implementation.of(DecimalCasts.class, wide ? "raiseToWide" : "raise", Decimals.power(change));
    }

    private static Implementation fromDecimal(DecimalType from, DataType to) {
        boolean wide = from.layout() == Layout.WIDE;
        if (to.isFloating()) {
            return Implementation.of(DecimalCasts.class, (wide ? "wideTo" : "to") + nameOf(to), from.scale());
        }
        int whole = from.precision() - from.scale();
        long max = Domain.of(to).max();
        Implementation method = wide
                ? Implementation.of(DecimalCasts.class, "wideToInteger", from.scale(), max, to)
                : dividedToInteger(Decimals.power(from.scale()), to);
        return method.safeIf(whole <= DecimalType.MAX_LONG_PRECISION && Decimals.power(whole) <= max);
    }

    private static Implementation dividedToInteger(long divisor, DataType to) {
        return to == AtomicType.LONG
                ? Implementation.of(DecimalCasts.class, "toLong", divisor)
                : Implementation.of(DecimalCasts.class, "toInt", divisor, intMax(to), to);
    }

    private static Implementation primitive(DataType from, DataType to) {
        if (from == AtomicType.BOOLEAN) {
            return Implementation.of(NumberCasts.class, "booleanTo" + (to.layout() == Layout.INT ? "Int" : nameOf(to)));
        }
        if (to.isFloating()) {
            return from.isFloating() ? identity(to) : Implementation.of(NumberCasts.class, "integerTo" + nameOf(to));
        }
        if (from.isFloating()) {
            return to == AtomicType.LONG
                    ? Implementation.of(NumberCasts.class, "doubleToLong")
                    : Implementation.of(NumberCasts.class, "doubleToInt", intMax(to), to);
        }
        return Domain.of(from).within(Domain.of(to))
                ? identity(to)
                : Implementation.of(NumberCasts.class, "narrow", intMax(to), to);
    }

    private static int intMax(DataType type) {
        return (int) Domain.of(type).max();
    }

    /** An atomic type as it is spelled in the names of methods, such as {@code Long}. */
    private static String nameOf(DataType type) {
        String name = ((AtomicType) type).name();
        return name.charAt(0) + name.substring(1).toLowerCase(Locale.ROOT);
    }
}
