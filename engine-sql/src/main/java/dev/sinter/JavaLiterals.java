package dev.sinter;

import dev.sinter.analysis.unresolved.UnresolvedCast;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.coercion.Coercion;
import dev.sinter.encoding.ExactText;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.ops.JavaScalars;
import dev.sinter.types.ops.TypeOps;
import dev.sinter.vector.Value;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Java objects as constants. Times keep their microseconds; any other loss is an error. */
final class JavaLiterals {
    private JavaLiterals() {}

    static Expression of(@Nullable Object value) {
        if (value == null) {
            return Literal.nullOf(AtomicType.NULL);
        } else if (value instanceof Column column) {
            return column.operand();
        } else if (value instanceof Boolean truth) {
            return Literal.of(truth.booleanValue());
        } else if (value instanceof Number number) {
            return number(number);
        } else if (value instanceof String || value instanceof Character) {
            Value text = new Value();
            ExactText.store(value.toString(), text);
            return new Literal(text, AtomicType.STRING);
        } else if (value instanceof byte[] bytes) {
            return new Literal(new Value().setBytes(bytes, 0, bytes.length), AtomicType.BINARY);
        } else if (value instanceof List<?> list) {
            return new UnresolvedFunction("array", all(list));
        } else if (value.getClass().isArray()) {
            return of(elements(value));
        } else if (value instanceof Row row) {
            return struct(row);
        } else if (value instanceof Map<?, ?> map) {
            List<Expression> parts = new ArrayList<>();
            map.forEach((key, item) -> parts.addAll(List.of(of(key), of(item))));
            return new UnresolvedFunction("map", parts);
        }
        DataType usual = JavaScalars.typeOf(value.getClass());
        if (usual == null) {
            throw unsupported(value);
        }
        // As in Spark, it has its class's type, unless that is too narrow.
        TypeOps ops = TypeOps.of(usual);
        DataType type = Coercion.commonType(usual, ops.narrowestType(value, usual));
        Value time = new Value();
        if (type == null || !ops.fromJava(value, type, time)) {
            throw unsupported(value);
        }
        return type == AtomicType.VARIANT ? new Literal(time, type) : Literal.of(time.low, type);
    }

    static List<Expression> all(Collection<?> values) {
        List<Expression> literals = new ArrayList<>(values.size());
        for (Object value : values) {
            literals.add(of(value));
        }
        return literals;
    }

    /** The elements of an array of objects or primitives. */
    static List<@Nullable Object> elements(Object array) {
        List<@Nullable Object> elements = new ArrayList<>();
        for (int i = 0; i < Array.getLength(array); i++) {
            elements.add(Array.get(array, i));
        }
        return elements;
    }

    private static Expression struct(Row row) {
        List<Expression> parts = new ArrayList<>();
        for (int i = 0; i < row.size(); i++) {
            parts.addAll(List.of(Literal.of(row.nameOf(i)), of(row.get(i))));
        }
        Expression struct = new UnresolvedFunction("named_struct", parts);
        return row.hasSchema() ? new UnresolvedCast(struct, row.schema().asNullable()) : struct;
    }

    private static Literal number(Number number) {
        if (number instanceof Byte) {
            return Literal.of(number.longValue(), AtomicType.BYTE);
        } else if (number instanceof Short) {
            return Literal.of(number.longValue(), AtomicType.SHORT);
        } else if (number instanceof Integer) {
            return Literal.of(number.intValue());
        } else if (number instanceof Long) {
            return Literal.of(number.longValue());
        } else if (number instanceof Float) {
            return new Literal(new Value().setDouble(number.doubleValue()), AtomicType.FLOAT);
        } else if (number instanceof Double) {
            return Literal.of(number.doubleValue());
        } else if (number instanceof BigDecimal decimal) {
            return Literal.of(decimal);
        } else if (number instanceof BigInteger integer) {
            return Literal.of(new BigDecimal(integer));
        }
        throw unsupported(number);
    }

    private static SinterException unsupported(Object value) {
        return SinterException.unsupported(
                "a literal of class " + value.getClass().getName());
    }
}
