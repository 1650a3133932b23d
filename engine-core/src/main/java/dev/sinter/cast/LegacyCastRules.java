package dev.sinter.cast;

import dev.sinter.coercion.Coercion;
import dev.sinter.coercion.NestedCoercion;
import dev.sinter.expression.Cast;
import dev.sinter.expression.Domains;
import dev.sinter.expression.Implementation;
import dev.sinter.numeric.Decimals;
import dev.sinter.numeric.WrappingArithmetic;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Layout;
import dev.sinter.types.MapType;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Which casts exist when ANSI mode is off, and the method of each that differs from {@link CastRules}' method. */
final class LegacyCastRules implements Cast.Rules {
    private static final Cast.Rules RULES = new LegacyCastRules();

    private LegacyCastRules() {}

    static boolean canCast(DataType from, DataType to) {
        if (from.layout() == Layout.NESTED && to != AtomicType.STRING) {
            return NestedCoercion.partsConvert(from, to, LegacyCastRules::canCast)
                    && !(from instanceof MapType a && to instanceof MapType b && losesKeys(a.key(), b.key()));
        }
        return CastRules.canCast(from, to) || added(from, to) != null;
    }

    private static boolean losesKeys(DataType from, DataType to) {
        Implementation method = own(from, to, ZoneOffset.UTC);
        return method != null
                && (method.returnsNull() || method.failsToNull() || (from.isFloating() && to.isIntegral()));
    }

    /** These rules if they make a difference to a cast, and otherwise the ANSI ones. */
    static Cast.Rules or(Cast.Rules ansi, DataType from, DataType to, ZoneId zone) {
        return own(from, to, zone) == null ? ansi : RULES;
    }

    @Override
    public boolean isLegacy() {
        return true;
    }

    @Override
    public Implementation implement(DataType from, DataType to, ZoneId zone) {
        Implementation method = own(from, to, zone);
        return method != null ? method : CastRules.implement(from, to, zone);
    }

    /** Null where ANSI mode has the same cast, or neither has one. Casts of intervals and variants fail in both. */
    private static @Nullable Implementation own(DataType from, DataType to, ZoneId zone) {
        if (from == AtomicType.VARIANT || to == AtomicType.VARIANT) {
            return null;
        }
        if (from.layout() == Layout.NESTED) {
            boolean differs = NestedCoercion.partsConvert(from, to, LegacyCastRules::canCast)
                    && !NestedCoercion.partsConvert(from, to, (a, b) -> own(a, b, zone) == null);
            return differs ? NestedCasts.implementLegacy(from, to, zone) : null;
        }
        if (!CastRules.canCast(from, to)) {
            return added(from, to);
        }
        Implementation strict = CastRules.implement(from, to, zone);
        if (!strict.canFail() || Coercion.isInterval(from) || Coercion.isInterval(to) || to == AtomicType.STRING) {
            return null;
        }
        if (from == AtomicType.STRING) {
            return LegacyTextCasts.implement(to, zone, strict);
        }
        if (from.isNumeric() && to.isIntegral()) {
            return narrowing(from, to);
        }
        if (from.isNumeric() && to == AtomicType.TIMESTAMP) {
            return from instanceof DecimalType decimal
                    ? method(from.layout() == Layout.WIDE ? "wideToTimestamp" : "decimalToTimestamp", decimal.scale())
                    : method("doubleToTimestamp");
        }
        return to.isNumeric() ? strict.orNull() : null;
    }

    /** The casts that ANSI mode does not have. */
    private static @Nullable Implementation added(DataType from, DataType to) {
        if (from == AtomicType.DATE && (to.isNumeric() || to == AtomicType.BOOLEAN)) {
            return method("fromDate");
        }
        if (from == AtomicType.TIMESTAMP && to == AtomicType.BOOLEAN) {
            return Implementation.of(NumberCasts.class, "integerToBoolean");
        }
        if (from == AtomicType.BOOLEAN && to == AtomicType.TIMESTAMP) {
            return Implementation.of(NumberCasts.class, "booleanToLong");
        }
        return from.isIntegral() && to == AtomicType.BINARY
                ? method("toBytes", (Long.SIZE - WrappingArithmetic.spareBits(from)) / Byte.SIZE)
                : null;
    }

    private static Implementation narrowing(DataType from, DataType to) {
        int spare = WrappingArithmetic.spareBits(to);
        if (from.isFloating()) {
            return to == AtomicType.LONG ? method("doubleToLong") : method("doubleToInt", spare);
        }
        if (from.layout() == Layout.WIDE) {
            return method("wideToInteger", Domains.scaleOf(from), spare);
        }
        return from instanceof DecimalType decimal
                ? method("decimalToInteger", Decimals.power(decimal.scale()), spare)
                : method("narrow", spare);
    }

    private static Implementation method(String name, Object... prepared) {
        return Implementation.of(LegacyCasts.class, name, prepared);
    }
}
