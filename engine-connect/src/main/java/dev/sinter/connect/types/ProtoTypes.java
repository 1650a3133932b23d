package dev.sinter.connect.types;

import dev.sinter.SinterException;
import dev.sinter.connect.proto.DataType.Struct;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DayTimeIntervalType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.MapType;
import dev.sinter.types.Metadata;
import dev.sinter.types.SchemaParser;
import dev.sinter.types.StructField;
import dev.sinter.types.StructType;
import dev.sinter.types.TimeType;
import dev.sinter.types.YearMonthIntervalType;
import java.util.List;

/** Types as messages, with what is NOT NULL and the fields' metadata. */
public final class ProtoTypes {
    // The protocol numbers the fields of an interval from the largest.
    private static final List<YearMonthIntervalType.Unit> MONTH_UNITS = List.of(YearMonthIntervalType.Unit.values());
    private static final List<DayTimeIntervalType.Unit> TIME_UNITS = List.of(DayTimeIntervalType.Unit.values());

    private ProtoTypes() {}

    /** A char or a varchar is a string, and a user-defined type is the type that it is stored as. */
    public static DataType read(dev.sinter.connect.proto.DataType message) {
        return switch (message.getKindCase()) {
            case NULL -> AtomicType.NULL;
            case BINARY -> AtomicType.BINARY;
            case BOOLEAN -> AtomicType.BOOLEAN;
            case BYTE -> AtomicType.BYTE;
            case SHORT -> AtomicType.SHORT;
            case INTEGER -> AtomicType.INT;
            case LONG -> AtomicType.LONG;
            case FLOAT -> AtomicType.FLOAT;
            case DOUBLE -> AtomicType.DOUBLE;
            case DECIMAL ->
                new DecimalType(
                        message.getDecimal().hasPrecision()
                                ? message.getDecimal().getPrecision()
                                : 10,
                        message.getDecimal().getScale());
            case STRING -> string(message.getString().getCollation());
            case CHAR, VAR_CHAR -> AtomicType.STRING;
            case DATE -> AtomicType.DATE;
            case TIME ->
                message.getTime().hasPrecision()
                        ? new TimeType(message.getTime().getPrecision())
                        : TimeType.DEFAULT;
            case TIMESTAMP -> AtomicType.TIMESTAMP;
            case TIMESTAMP_NTZ -> AtomicType.TIMESTAMP_NTZ;
            case CALENDAR_INTERVAL -> AtomicType.INTERVAL;
            case YEAR_MONTH_INTERVAL -> yearMonth(message.getYearMonthInterval());
            case DAY_TIME_INTERVAL -> dayTime(message.getDayTimeInterval());
            case VARIANT -> AtomicType.VARIANT;
            case ARRAY ->
                new ArrayType(
                        read(message.getArray().getElementType()),
                        message.getArray().getContainsNull());
            case MAP ->
                new MapType(
                        read(message.getMap().getKeyType()),
                        read(message.getMap().getValueType()),
                        message.getMap().getValueContainsNull());
            case STRUCT -> struct(message.getStruct());
            case UDT -> stored(message.getUdt());
            case UNPARSED -> parse(message.getUnparsed().getDataTypeString());
            case GEOMETRY -> throw SinterException.unsupported("the type geometry");
            case GEOGRAPHY -> throw SinterException.unsupported("the type geography");
            case TIMESTAMP_NTZ_NANOS, TIMESTAMP_LTZ_NANOS ->
                throw SinterException.unsupported("timestamps with nanoseconds");
            case KIND_NOT_SET ->
                throw new SinterException("42K07", "A type is missing, or of a kind that is not known");
        };
    }

    public static dev.sinter.connect.proto.DataType write(DataType type) {
        var out = dev.sinter.connect.proto.DataType.newBuilder();
        // Asking for the builder of a kind chooses that kind.
        Object unused = switch (type.kind()) {
            case NULL -> out.getNullBuilder();
            case BOOLEAN -> out.getBooleanBuilder();
            case BYTE -> out.getByteBuilder();
            case SHORT -> out.getShortBuilder();
            case INT -> out.getIntegerBuilder();
            case LONG -> out.getLongBuilder();
            case FLOAT -> out.getFloatBuilder();
            case DOUBLE -> out.getDoubleBuilder();
            case DECIMAL ->
                out.getDecimalBuilder()
                        .setPrecision(((DecimalType) type).precision())
                        .setScale(((DecimalType) type).scale());
            // A JVM client would take even the default collation, if it were named, for another type than string.
            case STRING -> out.getStringBuilder();
            case BINARY -> out.getBinaryBuilder();
            case DATE -> out.getDateBuilder();
            case TIME -> out.getTimeBuilder().setPrecision(((TimeType) type).precision());
            case TIMESTAMP -> out.getTimestampBuilder();
            case TIMESTAMP_NTZ -> out.getTimestampNtzBuilder();
            case CALENDAR_INTERVAL -> out.getCalendarIntervalBuilder();
            case DAY_TIME_INTERVAL ->
                out.getDayTimeIntervalBuilder()
                        .setStartField(TIME_UNITS.indexOf(((DayTimeIntervalType) type).start()))
                        .setEndField(TIME_UNITS.indexOf(((DayTimeIntervalType) type).end()));
            case YEAR_MONTH_INTERVAL ->
                out.getYearMonthIntervalBuilder()
                        .setStartField(MONTH_UNITS.indexOf(((YearMonthIntervalType) type).start()))
                        .setEndField(MONTH_UNITS.indexOf(((YearMonthIntervalType) type).end()));
            case VARIANT -> out.getVariantBuilder();
            case ARRAY ->
                out.getArrayBuilder()
                        .setElementType(write(((ArrayType) type).element()))
                        .setContainsNull(((ArrayType) type).containsNull());
            case MAP ->
                out.getMapBuilder()
                        .setKeyType(write(((MapType) type).key()))
                        .setValueType(write(((MapType) type).value()))
                        .setValueContainsNull(((MapType) type).valueContainsNull());
            case STRUCT -> out.setStruct(fields((StructType) type));
            case OBJECT -> throw SinterException.unsupported("sending Java objects to a client");
        };
        return out.build();
    }

    /** A schema that a client sends as text, which is DDL or JSON. */
    public static DataType parse(String text) {
        String start = text.stripLeading();
        return start.startsWith("{") || start.startsWith("\"")
                ? DataType.fromJson(text)
                : SchemaParser.load().parseColumns(text);
    }

    private static DataType string(String collation) {
        if (!collation.isEmpty() && !collation.equalsIgnoreCase("UTF8_BINARY")) {
            throw SinterException.unsupported("the collation " + collation);
        }
        return AtomicType.STRING;
    }

    private static DataType stored(dev.sinter.connect.proto.DataType.UDT message) {
        if (!message.hasSqlType()) {
            throw SinterException.unsupported("the user-defined type " + message.getJvmClass());
        }
        return read(message.getSqlType());
    }

    private static DataType yearMonth(dev.sinter.connect.proto.DataType.YearMonthInterval message) {
        int start = message.getStartField();
        int end = message.hasEndField() ? message.getEndField() : message.hasStartField() ? start : 1;
        checkFields(start, end, MONTH_UNITS.size());
        return new YearMonthIntervalType(MONTH_UNITS.get(start), MONTH_UNITS.get(end));
    }

    private static DataType dayTime(dev.sinter.connect.proto.DataType.DayTimeInterval message) {
        int start = message.getStartField();
        int end = message.hasEndField() ? message.getEndField() : message.hasStartField() ? start : 3;
        checkFields(start, end, TIME_UNITS.size());
        return new DayTimeIntervalType(TIME_UNITS.get(start), TIME_UNITS.get(end));
    }

    private static void checkFields(int start, int end, int count) {
        if (start < 0 || start > end || end >= count) {
            throw new SinterException("42K07", "No type of interval runs from field " + start + " to field " + end);
        }
    }

    private static StructType struct(Struct message) {
        return new StructType(message.getFieldsList().stream()
                .map(field -> new StructField(
                        field.getName(),
                        read(field.getDataType()),
                        field.getNullable(),
                        field.getMetadata().isEmpty() ? Metadata.empty() : Metadata.fromJson(field.getMetadata())))
                .toArray(StructField[]::new));
    }

    private static Struct fields(StructType type) {
        Struct.Builder out = Struct.newBuilder();
        for (StructField field : type.fields()) {
            var written = dev.sinter.connect.proto.DataType.StructField.newBuilder()
                    .setName(field.name())
                    .setDataType(write(field.dataType()))
                    .setNullable(field.nullable());
            if (!field.metadata().isEmpty()) {
                written.setMetadata(field.metadata().json());
            }
            out.addFields(written);
        }
        return out.build();
    }
}
