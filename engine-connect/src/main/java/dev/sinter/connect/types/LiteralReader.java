package dev.sinter.connect.types;

import dev.sinter.SinterException;
import dev.sinter.connect.proto.Expression;
import dev.sinter.datetime.CalendarIntervals;
import dev.sinter.datetime.TimesOfDay;
import dev.sinter.expression.Literal;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DayTimeIntervalType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import dev.sinter.types.TimeType;
import dev.sinter.types.TypeKind;
import dev.sinter.types.YearMonthIntervalType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;

/** Finds the type of a literal, and reads its value. Clients before 4.1 put the type in fields that are now deprecated. */
@SuppressWarnings("deprecation")
final class LiteralReader {
    private static final long NANOS_PER_DAY = Duration.ofDays(1).toNanos();
    private static final int MAX_DECIMAL_CHARACTERS = 1000;

    private LiteralReader() {}

    static DataType typeOf(Expression.Literal message) {
        if (message.hasDataType()) {
            return ProtoTypes.read(message.getDataType());
        }
        return switch (message.getLiteralTypeCase()) {
            case NULL -> ProtoTypes.read(message.getNull());
            case BINARY -> AtomicType.BINARY;
            case BOOLEAN -> AtomicType.BOOLEAN;
            case BYTE -> AtomicType.BYTE;
            case SHORT -> AtomicType.SHORT;
            case INTEGER -> AtomicType.INT;
            case LONG -> AtomicType.LONG;
            case FLOAT -> AtomicType.FLOAT;
            case DOUBLE -> AtomicType.DOUBLE;
            case DECIMAL -> decimalType(message.getDecimal());
            case STRING -> AtomicType.STRING;
            case DATE -> AtomicType.DATE;
            case TIME ->
                message.getTime().hasPrecision()
                        ? new TimeType(message.getTime().getPrecision())
                        : TimeType.DEFAULT;
            case TIMESTAMP -> AtomicType.TIMESTAMP;
            case TIMESTAMP_NTZ -> AtomicType.TIMESTAMP_NTZ;
            case CALENDAR_INTERVAL -> AtomicType.INTERVAL;
            case YEAR_MONTH_INTERVAL -> YearMonthIntervalType.YEAR_TO_MONTH;
            case DAY_TIME_INTERVAL -> DayTimeIntervalType.DAY_TO_SECOND;
            case ARRAY ->
                new ArrayType(
                        partType(
                                message.getArray().getElementType(),
                                message.getArray().getElementsList()),
                        true);
            case MAP ->
                new MapType(
                        partType(message.getMap().getKeyType(), message.getMap().getKeysList()),
                        partType(
                                message.getMap().getValueType(),
                                message.getMap().getValuesList()),
                        true);
            case STRUCT -> ProtoTypes.read(message.getStruct().getStructType());
            case SPECIALIZED_ARRAY -> new ArrayType(elementType(message.getSpecializedArray()), false);
            case TIMESTAMP_NTZ_NANOS, TIMESTAMP_LTZ_NANOS ->
                throw SinterException.unsupported("timestamps with nanoseconds");
            case LITERALTYPE_NOT_SET -> throw invalid("has no value, or one of a kind that is not known");
        };
    }

    static Value value(Expression.Literal message, DataType type) {
        Value out = new Value();
        if (message.hasNull()) {
            return out.setNull();
        }
        if (!suits(message, type)) {
            throw invalid("of type " + type.sql() + " holds a value of the kind "
                    + message.getLiteralTypeCase().name().toLowerCase(Locale.ROOT));
        }
        return switch (type.kind()) {
            case BOOLEAN -> out.setBoolean(message.getBoolean());
            case BYTE -> out.setLong((byte) message.getByte());
            case SHORT -> out.setLong((short) message.getShort());
            case INT -> out.setLong(message.getInteger());
            case LONG -> out.setLong(message.getLong());
            case FLOAT -> out.setDouble(message.getFloat());
            case DOUBLE -> out.setDouble(message.getDouble());
            case DECIMAL ->
                out.setUnscaled(
                        fitted(number(message.getDecimal()), (DecimalType) type).unscaledValue());
            case STRING -> out.setString(message.getString());
            case BINARY ->
                out.setBytes(
                        message.getBinary().toByteArray(),
                        0,
                        message.getBinary().size());
            case DATE -> out.setLong(message.getDate());
            case TIME -> out.setLong(time(message.getTime().getNano(), (TimeType) type));
            case TIMESTAMP -> out.setLong(message.getTimestamp());
            case TIMESTAMP_NTZ -> out.setLong(message.getTimestampNtz());
            case CALENDAR_INTERVAL -> {
                Expression.Literal.CalendarInterval interval = message.getCalendarInterval();
                CalendarIntervals.store(interval.getMonths(), interval.getDays(), interval.getMicroseconds(), out);
                yield out;
            }
            case DAY_TIME_INTERVAL -> out.setLong(message.getDayTimeInterval());
            case YEAR_MONTH_INTERVAL -> out.setLong(message.getYearMonthInterval());
            case ARRAY ->
                nested(
                        type,
                        List.of(
                                message.hasArray()
                                        ? message.getArray().getElementsList()
                                        : elements(message.getSpecializedArray())));
            case MAP -> map(message.getMap(), (MapType) type);
            case STRUCT -> struct(message.getStruct(), (StructType) type);
            case NULL, VARIANT, OBJECT -> throw SinterException.internal("no literal holds a " + type.sql());
        };
    }

    private static boolean suits(Expression.Literal message, DataType type) {
        TypeKind kind = type.kind();
        return switch (message.getLiteralTypeCase()) {
            case INTEGER -> kind == TypeKind.INT;
            case SPECIALIZED_ARRAY -> kind == TypeKind.ARRAY;
            // The other kinds have the same names.
            default -> message.getLiteralTypeCase().name().equals(kind.name());
        };
    }

    private static DataType partType(dev.sinter.connect.proto.DataType declared, List<Expression.Literal> parts) {
        boolean absent = declared.getKindCase() == dev.sinter.connect.proto.DataType.KindCase.KIND_NOT_SET;
        return absent && !parts.isEmpty() ? typeOf(parts.get(0)) : ProtoTypes.read(declared);
    }

    /** Python declares decimal(10,0) whatever the number, so the type grows to hold it. */
    private static DecimalType decimalType(Expression.Literal.Decimal message) {
        BigDecimal number = number(message);
        int scale = Math.max(Math.max(0, number.scale()), message.getScale());
        int digits = number.precision() - number.scale() + scale;
        return new DecimalType(Math.max(Math.max(digits, scale), message.getPrecision()), scale);
    }

    private static BigDecimal number(Expression.Literal.Decimal message) {
        String text = message.getValue();
        try {
            if (text.length() <= MAX_DECIMAL_CHARACTERS) {
                BigDecimal number = new BigDecimal(text);
                if (Math.abs((long) number.scale()) <= MAX_DECIMAL_CHARACTERS) {
                    return number;
                }
            }
        } catch (NumberFormatException e) {
            throw new SinterException("22018", "The decimal literal '" + text + "' is not a number", e);
        }
        throw new SinterException("22003", "A decimal literal has more than 38 digits");
    }

    private static BigDecimal fitted(BigDecimal number, DecimalType type) {
        BigDecimal rounded = number.setScale(type.scale(), RoundingMode.HALF_UP);
        if (rounded.precision() > type.precision()) {
            throw new SinterException("22003", number + " does not fit " + type.sql());
        }
        return rounded;
    }

    private static long time(long nanos, TimeType type) {
        if (nanos < 0 || nanos >= NANOS_PER_DAY) {
            throw new SinterException("22008", nanos + " nanoseconds after midnight is no time of day");
        }
        return TimesOfDay.truncate(nanos, TimesOfDay.step(type));
    }

    private static Value map(Expression.Literal.Map message, MapType type) {
        if (message.getKeysCount() != message.getValuesCount()) {
            throw invalid("has " + message.getKeysCount() + " keys and " + message.getValuesCount() + " values");
        }
        Set<Literal> keys = new HashSet<>();
        for (Expression.Literal written : message.getKeysList()) {
            Literal key = new Literal(value(written, type.key()), type.key());
            if (key.isNull()) {
                throw new SinterException("2200E", "A map's key cannot be NULL");
            }
            if (!keys.add(key)) {
                throw new SinterException("23505", "A map has the key " + key + " twice");
            }
        }
        return nested(type, List.of(message.getKeysList(), message.getValuesList()));
    }

    private static Value struct(Expression.Literal.Struct message, StructType type) {
        if (message.getElementsCount() != type.size()) {
            throw invalid("of type " + type.sql() + " has " + message.getElementsCount() + " fields");
        }
        return nested(type, message.getElementsList().stream().map(List::of).toList());
    }

    /** Takes the values of each of the type's children. */
    private static Value nested(DataType type, List<List<Expression.Literal>> parts) {
        NestedVector vector = (NestedVector) ColumnVector.of(type, 1);
        for (int i = 0; i < parts.size(); i++) {
            ColumnVector child = vector.children[i];
            for (Expression.Literal part : parts.get(i)) {
                child.append(value(part, child.type));
            }
        }
        vector.appendSince(0);
        return new Value().setNested(vector, 0);
    }

    private static DataType elementType(Expression.Literal.SpecializedArray array) {
        return switch (array.getValueTypeCase()) {
            case BOOLS -> AtomicType.BOOLEAN;
            case INTS -> AtomicType.INT;
            case LONGS -> AtomicType.LONG;
            case FLOATS -> AtomicType.FLOAT;
            case DOUBLES -> AtomicType.DOUBLE;
            case STRINGS -> AtomicType.STRING;
            case VALUETYPE_NOT_SET -> throw invalid("is an array of no type");
        };
    }

    private static List<Expression.Literal> elements(Expression.Literal.SpecializedArray array) {
        Expression.Literal.Builder one = Expression.Literal.newBuilder();
        return switch (array.getValueTypeCase()) {
            case BOOLS -> each(array.getBools().getValuesList(), one::setBoolean);
            case INTS -> each(array.getInts().getValuesList(), one::setInteger);
            case LONGS -> each(array.getLongs().getValuesList(), one::setLong);
            case FLOATS -> each(array.getFloats().getValuesList(), one::setFloat);
            case DOUBLES -> each(array.getDoubles().getValuesList(), one::setDouble);
            case STRINGS -> each(array.getStrings().getValuesList(), one::setString);
            case VALUETYPE_NOT_SET -> List.of();
        };
    }

    private static <T> List<Expression.Literal> each(List<T> values, Function<T, Expression.Literal.Builder> literal) {
        return values.stream().map(value -> literal.apply(value).build()).toList();
    }

    private static SinterException invalid(String fault) {
        return new SinterException("22023", "A literal " + fault);
    }
}
