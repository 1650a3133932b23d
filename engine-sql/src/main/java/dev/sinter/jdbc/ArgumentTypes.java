package dev.sinter.jdbc;

import dev.sinter.SinterException;
import dev.sinter.coercion.Coercion;
import dev.sinter.expression.Literal;
import dev.sinter.expression.ParameterUse;
import dev.sinter.load.ColumnWriter;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.TimeType;
import dev.sinter.types.ops.JavaScalars;
import dev.sinter.types.ops.TypeOps;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Value;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The SQL types and values of what {@link ParameterObjects} makes, once each {@link CalendarValue} is settled. */
final class ArgumentTypes {
    private ArgumentTypes() {}

    /** Whether all values of a class have one type. */
    static boolean decidesType(Class<?> kind) {
        DataType type = JavaScalars.typeOf(kind);
        return type != null && (type instanceof AtomicType || Coercion.isInterval(type));
    }

    static DataType of(@Nullable Object value) {
        if (value == null) {
            return AtomicType.NULL;
        } else if (value instanceof SinterArray array) {
            return new ArrayType(array.elementType());
        } else if (value instanceof SinterStruct struct) {
            return struct.type();
        } else if (value instanceof List<?> elements) {
            return new ArrayType(common(elements));
        } else if (value instanceof Map<?, ?> map) {
            return new MapType(common(map.keySet()), common(map.values()));
        }
        DataType type = JavaScalars.typeOf(value.getClass());
        if (type == null) {
            throw SinterException.unsupported(
                    "a parameter of class " + value.getClass().getName());
        }
        return TypeOps.of(type).narrowestType(value, type);
    }

    static ColumnWriter writer(ColumnVector vector) {
        return new ColumnWriter(new Field("parameter", vector.type), vector, UnaryOperator.identity());
    }

    /** Whether the type of an argument depends on its use. */
    static boolean isOpen(@Nullable Object value) {
        return CalendarValue.occursIn(value)
                || (value != null && !decidesType(value.getClass()) && hasFewDigits(value));
    }

    private static boolean hasFewDigits(Object value) {
        DataType type = of(value);
        return !type.equals(asWritten(type));
    }

    /** A time has only the digits that it needs where it meets a column of that few, which it must fit. */
    static Literal literal(@Nullable Object value, ParameterUse use) {
        DataType type = of(value);
        DataType met = use.type();
        return literal(value, met != null && !met.equals(asWritten(met)) ? type : asWritten(type));
    }

    /** The type of a literal for such a value. Text that is compared with a time is cut to the digits of its type. */
    private static DataType asWritten(DataType type) {
        if (type instanceof TimeType time && time.precision() < TimeType.DEFAULT.precision()) {
            return TimeType.DEFAULT;
        } else if (type instanceof ArrayType array) {
            return new ArrayType(asWritten(array.element()));
        } else if (type instanceof MapType map) {
            return new MapType(asWritten(map.key()), asWritten(map.value()));
        }
        return type;
    }

    static Literal literal(@Nullable Object value, DataType type) {
        ColumnVector vector = ColumnVector.of(type, 1);
        writer(vector).appendObject(value);
        return new Literal(vector.read(0, new Value()), type);
    }

    private static DataType common(Collection<?> values) {
        DataType common = AtomicType.NULL;
        for (Object value : values) {
            DataType type = of(value);
            DataType wider = Coercion.commonType(common, type);
            if (wider == null) {
                throw new SinterException(
                        "42K09", "A collection cannot hold both " + common.sql() + " and " + type.sql());
            }
            common = wider;
        }
        return common;
    }
}
