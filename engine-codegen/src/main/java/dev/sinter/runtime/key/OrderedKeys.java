package dev.sinter.runtime.key;

import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.ShortBytes;

/** Turns a value into a long that never descends as the value rises. Different values may get the same long. */
public final class OrderedKeys {
    private OrderedKeys() {}

    public static boolean holds(DataType type) {
        return type.layout() != Layout.BOOLEAN && type.layout() != Layout.NESTED;
    }

    /** The long of a value whose type it {@link #holds}, which is NULL for NULL. */
    public static Expression of(Expression value) {
        Implementation method = switch (value.type().layout()) {
            case FLOAT, DOUBLE -> Implementation.of(KeyPacking.class, "bits");
            case WIDE -> Implementation.of(OrderedKeys.class, "clamped");
            case BYTES -> Implementation.of(OrderedKeys.class, "leading");
            default -> Implementation.of(KeyPacking.class, "asLong");
        };
        return Call.of(method, AtomicType.LONG, value);
    }

    @Scalar
    public static long clamped(long high, long low) {
        return high == low >> 63 ? low : high < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    }

    @Scalar
    public static long leading(byte[] bytes, int offset, int length) {
        return ShortBytes.leadingBytes(bytes, offset, length) ^ Long.MIN_VALUE;
    }
}
