package dev.sinter.expression;

import dev.sinter.SinterException;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import dev.sinter.types.ops.TypeOps;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.AbstractList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A constant. */
public final class Literal extends Expression {
    public static final Literal TRUE = of(true);
    public static final Literal FALSE = of(false);

    private final Value value;
    private final DataType type;

    /** Copies the value. */
    public Literal(Value value, DataType type) {
        super(List.of());
        this.value = new Value().copyFrom(value, type.layout());
        this.type = type;
    }

    public static Literal nullOf(DataType type) {
        return new Literal(new Value().setNull(), type);
    }

    public static Literal of(boolean value) {
        return new Literal(new Value().setBoolean(value), AtomicType.BOOLEAN);
    }

    public static Literal of(int value) {
        return of(value, AtomicType.INT);
    }

    public static Literal of(long value) {
        return of(value, AtomicType.LONG);
    }

    /** A value of any type that is stored as an integer: days, microseconds, an unscaled decimal. */
    public static Literal of(long stored, DataType type) {
        return new Literal(new Value().setWide(stored >> 63, stored), type);
    }

    public static Literal of(double value) {
        return new Literal(new Value().setDouble(value), AtomicType.DOUBLE);
    }

    public static Literal of(String value) {
        return new Literal(new Value().setString(value), AtomicType.STRING);
    }

    /** A decimal of the smallest type that holds all the number's digits. */
    public static Literal of(BigDecimal value) {
        int scale = Math.max(0, value.scale());
        long digits = Math.max(scale, (long) value.precision() - value.scale() + scale);
        DecimalType type = new DecimalType((int) Math.min(digits, Integer.MAX_VALUE), scale);
        return new Literal(new Value().setUnscaled(value.setScale(scale).unscaledValue()), type);
    }

    /** The value, which nobody may change. */
    public Value value() {
        return value;
    }

    /** The value as a {@code Row} would hold it, for an application's rules. It must not be an array, map or struct. */
    public @Nullable Object toJava() {
        if (value.isNull) {
            return null;
        }
        if (type instanceof ArrayType || type instanceof MapType || type instanceof StructType) {
            throw SinterException.unsupported("reading a constant of type " + type.sql() + " as a Java object");
        }
        return TypeOps.of(type).toJava(value, type);
    }

    public boolean isNull() {
        return value.isNull;
    }

    @Override
    public DataType type() {
        return type;
    }

    @Override
    protected boolean inheritsOrigin() {
        return false;
    }

    /** Stricter than SQL's equality, which would let 0.0 stand in for -0.0. */
    @Override
    protected List<?> properties() {
        return List.of(type, content(value, type));
    }

    private static Object content(Value value, DataType type) {
        if (value.isNull) {
            return Optional.empty();
        }
        return switch (type.layout()) {
            case BOOLEAN, INT, LONG -> value.low;
            case FLOAT, DOUBLE -> value.real;
            case WIDE -> List.of(value.high, value.low);
            case BYTES -> new String(value.bytes, value.offset, value.length, StandardCharsets.ISO_8859_1);
            case NESTED -> {
                List<Value> parts = ((NestedVector) value.vector).parts(value.position);
                List<DataType> types = type.children();
                // A view, since a copy of a large array in objects could fill the heap.
                yield new AbstractList<Object>() {
                    @Override
                    public Object get(int index) {
                        return content(parts.get(index), types.get(index % types.size()));
                    }

                    @Override
                    public int size() {
                        return parts.size();
                    }
                };
            }
        };
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return this;
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return value.isNull ? "NULL" : TypeOps.of(type).label(value, type);
    }

    @Override
    public String toString() {
        return type == AtomicType.STRING && !value.isNull ? "'" + sql().replace("'", "''") + "'" : sql();
    }
}
