package dev.sinter.connect.types;

import com.google.protobuf.ByteString;
import dev.sinter.SinterException;
import dev.sinter.connect.proto.Expression;
import dev.sinter.datetime.CalendarIntervals;
import dev.sinter.expression.Literal;
import dev.sinter.types.ArrayType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.MapType;
import dev.sinter.types.TimeType;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.Value;
import java.util.List;

/** Constants as messages. */
public final class ProtoLiterals {
    private ProtoLiterals() {}

    public static Literal read(Expression.Literal message) {
        DataType type = LiteralReader.typeOf(message);
        return new Literal(LiteralReader.value(message, type), type);
    }

    /** The message has its type both where today's clients look for it and where those before 4.1 do. */
    public static Expression.Literal write(Literal constant) {
        return message(constant.value(), constant.type())
                .setDataType(ProtoTypes.write(constant.type()))
                .build();
    }

    private static Expression.Literal.Builder message(Value value, DataType type) {
        Expression.Literal.Builder out = Expression.Literal.newBuilder();
        if (value.isNull) {
            return out.setNull(ProtoTypes.write(type));
        }
        return switch (type.kind()) {
            case NULL -> out.setNull(ProtoTypes.write(type));
            case BOOLEAN -> out.setBoolean(value.low != 0);
            case BYTE -> out.setByte((int) value.low);
            case SHORT -> out.setShort((int) value.low);
            case INT -> out.setInteger((int) value.low);
            case LONG -> out.setLong(value.low);
            case FLOAT -> out.setFloat((float) value.real);
            case DOUBLE -> out.setDouble(value.real);
            case DECIMAL ->
                out.setDecimal(Expression.Literal.Decimal.newBuilder()
                        .setValue(value.decimal((DecimalType) type).toPlainString())
                        .setPrecision(((DecimalType) type).precision())
                        .setScale(((DecimalType) type).scale()));
            case STRING -> out.setString(value.string());
            case BINARY -> out.setBinary(ByteString.copyFrom(value.bytes, value.offset, value.length));
            case DATE -> out.setDate((int) value.low);
            case TIME ->
                out.setTime(Expression.Literal.Time.newBuilder()
                        .setNano(value.low)
                        .setPrecision(((TimeType) type).precision()));
            case TIMESTAMP -> out.setTimestamp(value.low);
            case TIMESTAMP_NTZ -> out.setTimestampNtz(value.low);
            case CALENDAR_INTERVAL ->
                out.setCalendarInterval(Expression.Literal.CalendarInterval.newBuilder()
                        .setMonths(CalendarIntervals.months(value.high))
                        .setDays(CalendarIntervals.days(value.high))
                        .setMicroseconds(value.low));
            case DAY_TIME_INTERVAL -> out.setDayTimeInterval(value.low);
            case YEAR_MONTH_INTERVAL -> out.setYearMonthInterval((int) value.low);
            case ARRAY -> out.setArray(array(parts(value), (ArrayType) type));
            case MAP -> out.setMap(map(parts(value), (MapType) type));
            case STRUCT -> out.setStruct(struct(parts(value), type));
            case VARIANT, OBJECT -> throw SinterException.unsupported("sending a constant of type " + type.sql());
        };
    }

    private static List<Value> parts(Value value) {
        return ((NestedVector) value.vector).parts(value.position);
    }

    @SuppressWarnings("deprecation")
    private static Expression.Literal.Array.Builder array(List<Value> elements, ArrayType type) {
        var out = Expression.Literal.Array.newBuilder().setElementType(ProtoTypes.write(type.element()));
        elements.forEach(element -> out.addElements(message(element, type.element())));
        return out;
    }

    @SuppressWarnings("deprecation")
    private static Expression.Literal.Map.Builder map(List<Value> parts, MapType type) {
        var out = Expression.Literal.Map.newBuilder()
                .setKeyType(ProtoTypes.write(type.key()))
                .setValueType(ProtoTypes.write(type.value()));
        for (int i = 0; i < parts.size(); i += 2) {
            out.addKeys(message(parts.get(i), type.key())).addValues(message(parts.get(i + 1), type.value()));
        }
        return out;
    }

    @SuppressWarnings("deprecation")
    private static Expression.Literal.Struct.Builder struct(List<Value> fields, DataType type) {
        var out = Expression.Literal.Struct.newBuilder().setStructType(ProtoTypes.write(type));
        List<DataType> types = type.children();
        for (int i = 0; i < fields.size(); i++) {
            out.addElements(message(fields.get(i), types.get(i)));
        }
        return out;
    }
}
