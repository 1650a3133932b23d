package dev.sinter.encoding;

import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.Value;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Booleans, integers and floating-point numbers, boxed or not. */
public final class NumberCodec extends Codec {
    private static final List<AtomicType> WIDENING = List.of(
            AtomicType.BYTE, AtomicType.SHORT, AtomicType.INT, AtomicType.LONG, AtomicType.FLOAT, AtomicType.DOUBLE);
    /** For each integer type, how many digits always fit. */
    private static final int[] SAFE_DIGITS = {2, 4, 9, 18};

    private final AtomicType atomic;

    public NumberCodec(AtomicType type, Class<?> javaClass, String place) {
        super(type, javaClass, place);
        this.atomic = type;
    }

    @Override
    public void write(@Nullable Object object, Value out) {
        if (object == null) {
            out.setNull();
        } else if (object instanceof Long
                || object instanceof Integer
                || object instanceof Short
                || object instanceof Byte) {
            writeInteger((Number) object, out);
        } else if (object instanceof Double
                ? atomic == AtomicType.DOUBLE
                : object instanceof Float && atomic.isFloating()) {
            out.setDouble(((Number) object).doubleValue());
        } else if (object instanceof Boolean truth && atomic == AtomicType.BOOLEAN) {
            out.setBoolean(truth);
        } else {
            throw wrongClass(object);
        }
    }

    private void writeInteger(Number number, Value out) {
        long value = number.longValue();
        long kept = switch (atomic) {
            case BYTE -> (byte) value;
            case SHORT -> (short) value;
            case INT -> (int) value;
            case LONG -> value;
            case FLOAT, DOUBLE -> {
                out.real = exactly(value);
                yield value;
            }
            default -> throw wrongClass(number);
        };
        if (kept != value) {
            throw misfit("22003", "holds " + value + ", which does not fit " + atomic.sql());
        }
        out.setLong(value);
    }

    private double exactly(long value) {
        double real = atomic == AtomicType.FLOAT ? (double) (float) value : (double) value;
        if ((long) real != value || value == Long.MAX_VALUE) {
            throw misfit("22003", "is a " + atomic.sql() + ", which cannot hold " + value + " exactly");
        }
        return real;
    }

    @Override
    @Nullable
    Reader presentReader(DataType source, ZoneId zone) {
        int from = WIDENING.indexOf(source);
        int to = WIDENING.indexOf(atomic);
        boolean widens = source instanceof DecimalType decimal
                ? atomic.isIntegral() && decimal.scale() == 0 && decimal.precision() <= SAFE_DIGITS[to]
                : source == atomic || (from >= 0 && from < to);
        if (!widens) {
            return null;
        }
        boolean integer = source.isIntegral();
        return switch (atomic) {
            case BYTE -> value -> (byte) value.low;
            case SHORT -> value -> (short) value.low;
            case INT -> value -> (int) value.low;
            case LONG -> value -> value.low;
            case FLOAT -> value -> (float) (integer ? exactly(value.low) : value.real);
            case DOUBLE -> value -> integer ? exactly(value.low) : value.real;
            default -> value -> value.low != 0;
        };
    }
}
