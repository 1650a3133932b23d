package dev.sinter.cast;

import dev.sinter.expression.Implementation;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.MapType;
import dev.sinter.types.TimeType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.time.ZoneId;

/** The casts to and from {@code variant}. */
public final class VariantCasts {
    private VariantCasts() {}

    /**
     * What a variant is read as.
     *
     * @param lenient whether a value that does not convert is NULL, and so is such a part of a nested one
     */
    public record Target(DataType type, ZoneId zone, boolean lenient) {}

    /** A struct or a map would lose the order of its parts, so only {@code to_variant_object} converts them. */
    static boolean canCast(DataType from, DataType to) {
        return from == AtomicType.VARIANT ? canRead(to) : from == AtomicType.NULL || canHold(from, false);
    }

    /** Whether a variant can be read as a type. */
    public static boolean canRead(DataType type) {
        return fits(type, true, TimeType.MAX_PRECISION);
    }

    /** Whether a variant can hold a type's values; with {@code objects}, its structs and maps too. */
    public static boolean canHold(DataType type, boolean objects) {
        return fits(type, objects, TimeType.DEFAULT.precision());
    }

    private static boolean fits(DataType type, boolean objects, int timeDigits) {
        for (DataType part : type.children()) {
            if (!fits(part, objects, timeDigits)) {
                return false;
            }
        }
        return switch (type.kind()) {
            case BOOLEAN, BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, DECIMAL, STRING, BINARY, VARIANT, ARRAY -> true;
            case DATE, TIMESTAMP, TIMESTAMP_NTZ -> true;
            case TIME -> ((TimeType) type).precision() <= timeDigits;
            case STRUCT -> objects;
            case MAP -> objects && ((MapType) type).key() == AtomicType.STRING;
            case NULL, CALENDAR_INTERVAL, DAY_TIME_INTERVAL, YEAR_MONTH_INTERVAL, OBJECT -> false;
        };
    }

    static Implementation implement(DataType from, DataType to, ZoneId zone, boolean lenient) {
        return to == AtomicType.VARIANT
                ? holding(from)
                : Implementation.of(VariantCasts.class, "read", new Target(to, zone, lenient));
    }

    /** The method that makes a variant of a value. */
    public static Implementation holding(DataType type) {
        return Implementation.of(VariantCasts.class, "hold", type);
    }

    @Scalar(canFail = true, returnsNull = true, nulls = "$0")
    public static void hold(Value value, DataType type, Value out) {
        if (out.state == null) {
            out.state = new ToVariant(out);
        }
        if (value.isNull) {
            out.setNull();
        } else {
            ((ToVariant) out.state).convert(value, type, out);
        }
    }

    @Scalar(canFail = true, returnsNull = true)
    public static void read(byte[] bytes, int offset, int length, Target target, Value out) {
        if (out.state == null) {
            out.state = new FromVariant(target, out);
        }
        FromVariant reader = (FromVariant) out.state;
        reader.read(reader.variant.load(bytes, offset, length), out);
    }
}
