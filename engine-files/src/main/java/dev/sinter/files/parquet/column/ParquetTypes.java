package dev.sinter.files.parquet.column;

import dev.sinter.datetime.TimesOfDay;
import dev.sinter.datetime.Zone;
import dev.sinter.files.parquet.decode.ValueDecoder;
import dev.sinter.files.parquet.metadata.Annotation;
import dev.sinter.files.parquet.metadata.Annotation.Kind;
import dev.sinter.files.parquet.metadata.Footer;
import dev.sinter.files.parquet.metadata.PhysicalType;
import dev.sinter.files.parquet.metadata.SchemaNode;
import dev.sinter.numeric.Decimals;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DayTimeIntervalType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Layout;
import dev.sinter.types.StructType;
import dev.sinter.types.TimeType;
import dev.sinter.types.YearMonthIntervalType;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import java.time.ZoneId;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The one mapping between SQL's types and Parquet's: for writing, for reading, and for a footer's bounds. */
public final class ParquetTypes {
    private static final int INT32_DIGITS = 9;
    private static final int MICRO_DIGITS = 6;

    private ParquetTypes() {}

    /**
     * How a type is written.
     *
     * @param divisor by which the stored integers are divided, where the file has a larger unit
     */
    public record Storage(PhysicalType physical, Annotation annotation, long divisor) {
        private Storage(PhysicalType physical, Annotation annotation) {
            this(physical, annotation, 1);
        }

        private Storage(PhysicalType physical, Kind kind, int size) {
            this(physical, new Annotation(kind, size, 0));
        }
    }

    /** Null for a type that no leaf can hold. Decimals take the narrowest form, and intervals are plain integers, as in Spark. */
    public static @Nullable Storage storageOf(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> new Storage(PhysicalType.BOOLEAN, Kind.NONE, 0);
            case BYTE -> new Storage(PhysicalType.INT32, Kind.SIGNED, Byte.SIZE);
            case SHORT -> new Storage(PhysicalType.INT32, Kind.SIGNED, Short.SIZE);
            case INT, YEAR_MONTH_INTERVAL -> new Storage(PhysicalType.INT32, Kind.NONE, 0);
            case LONG, DAY_TIME_INTERVAL -> new Storage(PhysicalType.INT64, Kind.NONE, 0);
            case FLOAT -> new Storage(PhysicalType.FLOAT, Kind.NONE, 0);
            case DOUBLE -> new Storage(PhysicalType.DOUBLE, Kind.NONE, 0);
            case DECIMAL -> {
                DecimalType decimal = (DecimalType) type;
                PhysicalType physical = decimal.precision() <= INT32_DIGITS
                        ? PhysicalType.INT32
                        : type.layout() == Layout.LONG ? PhysicalType.INT64 : PhysicalType.FIXED_LEN_BYTE_ARRAY;
                yield new Storage(physical, new Annotation(Kind.DECIMAL, decimal.precision(), decimal.scale()));
            }
            case STRING -> new Storage(PhysicalType.BYTE_ARRAY, Kind.STRING, 0);
            case BINARY -> new Storage(PhysicalType.BYTE_ARRAY, Kind.NONE, 0);
            case DATE -> new Storage(PhysicalType.INT32, Kind.DATE, 0);
            case TIME -> {
                boolean micros = ((TimeType) type).precision() <= MICRO_DIGITS;
                Annotation unit = new Annotation(Kind.TIME, micros ? MICRO_DIGITS : TimeType.MAX_PRECISION, 0);
                yield new Storage(PhysicalType.INT64, unit, micros ? TimesOfDay.NANOS_PER_MICRO : 1);
            }
            case TIMESTAMP -> new Storage(PhysicalType.INT64, Kind.TIMESTAMP, MICRO_DIGITS);
            case TIMESTAMP_NTZ -> new Storage(PhysicalType.INT64, Kind.TIMESTAMP_NTZ, MICRO_DIGITS);
            case NULL -> new Storage(PhysicalType.INT32, Kind.NULL, 0);
            case CALENDAR_INTERVAL, VARIANT, ARRAY, MAP, STRUCT, OBJECT -> null;
        };
    }

    /** The type that a leaf stands for, or null if SQL has none for its values. */
    static @Nullable DataType typeOf(SchemaNode leaf) {
        Annotation annotation = leaf.annotation();
        PhysicalType physical = leaf.physical();
        boolean isInt = physical == PhysicalType.INT32;
        boolean isLong = physical == PhysicalType.INT64;
        boolean isBytes = physical == PhysicalType.FIXED_LEN_BYTE_ARRAY || physical == PhysicalType.BYTE_ARRAY;
        int size = annotation.size();
        return switch (annotation.kind()) {
            case NONE, NULL, OPAQUE ->
                physical == PhysicalType.INT96 ? AtomicType.TIMESTAMP : ValueDecoder.storedType(leaf);
            case STRING, UUID -> AtomicType.STRING;
            case DECIMAL -> isInt || isLong || isBytes ? decimal(size, annotation.scale()) : null;
            case DATE -> isInt ? AtomicType.DATE : null;
            case TIMESTAMP, TIMESTAMP_NTZ -> {
                DataType type = annotation.kind() == Kind.TIMESTAMP ? AtomicType.TIMESTAMP : AtomicType.TIMESTAMP_NTZ;
                yield isLong && (size == 3 || size == 6 || size == 9) ? type : null;
            }
            case SIGNED -> isInt ? integer(size) : isLong ? AtomicType.LONG : null;
            case UNSIGNED -> isInt ? integer(2 * size) : isLong ? new DecimalType(20, 0) : null;
            case INTERVAL -> AtomicType.INTERVAL;
            case FLOAT16 -> AtomicType.FLOAT;
            case TIME -> (isInt ? size == 3 : isLong && (size == 6 || size == 9)) ? new TimeType(size) : null;
            case LIST, MAP, MAP_KEY_VALUE, VARIANT -> null;
        };
    }

    /** Words for a leaf's type in the file, such as {@code INT64 (TIME)}. */
    static String describe(SchemaNode leaf) {
        Annotation annotation = leaf.annotation();
        String digits =
                annotation.kind() == Kind.DECIMAL ? "(" + annotation.size() + "," + annotation.scale() + ")" : "";
        return leaf.physical() + (annotation.kind() == Kind.NONE ? "" : " (" + annotation.kind() + digits + ")");
    }

    private static @Nullable DataType decimal(int precision, int scale) {
        boolean valid = precision >= 1 && precision <= DecimalType.MAX_PRECISION && scale >= 0 && scale <= precision;
        return valid ? new DecimalType(precision, scale) : null;
    }

    private static @Nullable DataType integer(int bits) {
        return switch (bits) {
            case 8 -> AtomicType.BYTE;
            case 16 -> AtomicType.SHORT;
            case 32 -> AtomicType.INT;
            case 64 -> AtomicType.LONG;
            default -> null;
        };
    }

    /** Whether Spark's schema in a footer may name a type that {@link #declaredAs} restores. */
    static boolean mayDeclareOthers(String json) {
        return json.contains("\"interval ")
                || json.contains("\"void\"")
                || json.contains("\"time(")
                || json.contains("\"variant\"");
    }

    /** The type of a leaf that Spark's schema gives a name, which may say more than Parquet can. */
    static DataType declaredAs(DataType stored, String name) {
        if (stored instanceof TimeType && name.matches("time\\(\\d\\)")) {
            return new TimeType(name.charAt("time(".length()) - '0');
        }
        if (name.equals("variant") && stored instanceof StructType) {
            return AtomicType.VARIANT;
        }
        if (name.equals("void") && stored instanceof AtomicType) {
            return AtomicType.NULL;
        }
        if (!name.startsWith("interval ") || (stored != AtomicType.INT && stored != AtomicType.LONG)) {
            return stored;
        }
        String[] words = name.toUpperCase(Locale.ROOT).split(" ", -1);
        String start = words[1];
        String end = words[words.length - 1];
        return stored == AtomicType.INT
                ? new YearMonthIntervalType(
                        YearMonthIntervalType.Unit.valueOf(start), YearMonthIntervalType.Unit.valueOf(end))
                : new DayTimeIntervalType(
                        DayTimeIntervalType.Unit.valueOf(start), DayTimeIntervalType.Unit.valueOf(end));
    }

    /** The conversion of a leaf's stored values to those of its own type. */
    static Conversion toOwnType(SchemaNode leaf, DataType own, Footer footer, ReadOptions options) {
        if (leaf.physical() == PhysicalType.INT96) {
            return new TemporalConversions(new WriterCalendar(footer, options, true), options)::int96;
        }
        boolean isLong = leaf.physical() == PhysicalType.INT64;
        return switch (leaf.annotation().kind()) {
            case DECIMAL ->
                ValueDecoder.storedType(leaf) == AtomicType.BINARY
                        ? (in, out) -> NumberConversions.bigEndian((BytesVector) in, out, (DecimalType) own)
                        : (in, out) -> NumberConversions.rescale(in, out, 0, (DecimalType) own);
            case SIGNED ->
                isLong || own == AtomicType.INT
                        ? Conversion.NONE
                        : (in, out) -> NumberConversions.integers(in, out, own);
            case UNSIGNED -> (in, out) -> NumberConversions.unsigned(in, out, own);
            case FLOAT16 -> ByteConversions::halfFloats;
            case UUID -> ByteConversions::uuids;
            case INTERVAL -> ByteConversions::intervals;
            case DATE -> new TemporalConversions(new WriterCalendar(footer, options, false), options).dates();
            case TIMESTAMP, TIMESTAMP_NTZ ->
                new TemporalConversions(new WriterCalendar(footer, options, false), options)
                        .timestamps(leaf.annotation().size(), own == AtomicType.TIMESTAMP);
            case TIME -> TimeConversions.fromUnit((TimeType) own);
            case NONE, STRING, LIST, MAP, MAP_KEY_VALUE, NULL, VARIANT, OPAQUE -> Conversion.NONE;
        };
    }

    /** The conversion from a leaf's own type to another that a table asks for, or null if there is none. */
    static @Nullable Conversion widening(DataType own, DataType target, ZoneId zone) {
        boolean toTimestamp = target == AtomicType.TIMESTAMP || target == AtomicType.TIMESTAMP_NTZ;
        if (own.equals(target)
                || (own.layout() == Layout.BYTES && target.layout() == Layout.BYTES && target != AtomicType.VARIANT)
                || (toTimestamp && (own == AtomicType.TIMESTAMP || own == AtomicType.TIMESTAMP_NTZ))
                || (own == AtomicType.INT && (target == AtomicType.DATE || target instanceof YearMonthIntervalType))
                || (own == AtomicType.LONG && target instanceof DayTimeIntervalType)) {
            return Conversion.NONE;
        }
        if (own instanceof TimeType from && target instanceof TimeType to) {
            return from.precision() <= to.precision() ? Conversion.NONE : TimeConversions.narrowing(to);
        }
        if (own.isIntegral() && target.isIntegral()) {
            return (in, out) -> NumberConversions.integers(in, out, target);
        }
        if (target instanceof DecimalType decimal && (own.isIntegral() || own instanceof DecimalType)) {
            int raise = decimal.scale() - (own instanceof DecimalType from ? from.scale() : 0);
            return raise < 0 ? null : (in, out) -> NumberConversions.rescale(in, out, raise, decimal);
        }
        if (target.isFloating() && (own.isIntegral() || own == AtomicType.FLOAT)) {
            return NumberConversions::floating;
        }
        if (own == AtomicType.DATE && toTimestamp) {
            Zone clock = Zone.of(target, zone);
            return (in, out) -> TemporalConversions.midnights((IntVector) in, (LongVector) out, clock);
        }
        return null;
    }

    /** The least and the greatest of a table's values, as the integers that store them. */
    public record Extremes(long min, long max) {}

    /**
     * A footer's bounds on integers that reading converts, or null if they say nothing of the table's type. Between
     * signed and unsigned numbers, and between calendars, there is no difference from zero up.
     */
    public static @Nullable Extremes convertBounds(Annotation annotation, DataType type, long min, long max) {
        if (min < 0 || min > max) {
            return null;
        }
        return switch (annotation.kind()) {
            case UNSIGNED -> type.isIntegral() ? new Extremes(min, max) : null;
            case DATE -> type == AtomicType.DATE ? new Extremes(min, max) : null;
            case TIMESTAMP, TIMESTAMP_NTZ ->
                type == AtomicType.TIMESTAMP || type == AtomicType.TIMESTAMP_NTZ
                        ? rescaled(min, max, MICRO_DIGITS - annotation.size())
                        : null;
            case TIME ->
                type instanceof TimeType ? rescaled(min, max, TimeType.MAX_PRECISION - annotation.size()) : null;
            case NONE,
                    STRING,
                    LIST,
                    MAP,
                    MAP_KEY_VALUE,
                    DECIMAL,
                    SIGNED,
                    INTERVAL,
                    NULL,
                    UUID,
                    FLOAT16,
                    VARIANT,
                    OPAQUE -> null;
        };
    }

    private static @Nullable Extremes rescaled(long min, long max, int moreDigits) {
        long factor = Decimals.power(Math.abs(moreDigits));
        if (moreDigits <= 0) {
            return new Extremes(min / factor, max / factor);
        }
        return max < Long.MAX_VALUE / factor ? new Extremes(min * factor, max * factor) : null;
    }
}
