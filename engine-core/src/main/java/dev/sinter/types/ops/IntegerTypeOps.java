package dev.sinter.types.ops;

import dev.sinter.text.TextFormatters;
import dev.sinter.text.TextParsers;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.Value;
import java.time.ZoneId;
import java.util.Map;

/** Tinyint, smallint, int and bigint. */
final class IntegerTypeOps implements TypeOps {
    static final TypeOps INSTANCE = new IntegerTypeOps();

    private IntegerTypeOps() {}

    @Override
    public ScalarMethod parser(DataType type, ZoneId zone) {
        return ScalarMethod.of(TextParsers.class, pick(type, "parseByte", "parseShort", "parseInt", "parseLong"));
    }

    @Override
    public ScalarMethod formatter(DataType type, ZoneId zone) {
        return ScalarMethod.of(TextFormatters.class, "formatInteger");
    }

    @Override
    public String text(Value value, DataType type, ZoneId zone) {
        return Long.toString(value.low);
    }

    @Override
    public String literal(Value value, DataType type) {
        return value.low + pick(type, "Y", "S", "", "L");
    }

    @Override
    public Class<?> javaClass(DataType type) {
        return pick(type, Byte.class, Short.class, Integer.class, Long.class);
    }

    @Override
    public Object toJava(Value value, DataType type) {
        if (type == AtomicType.LONG) {
            return value.low;
        } else if (type == AtomicType.INT) {
            return (int) value.low;
        }
        return type == AtomicType.SHORT ? (Object) (short) value.low : (Object) (byte) value.low;
    }

    @Override
    public Map<Class<?>, DataType> javaTypes() {
        return Map.of(
                Byte.class,
                AtomicType.BYTE,
                Short.class,
                AtomicType.SHORT,
                Integer.class,
                AtomicType.INT,
                Long.class,
                AtomicType.LONG);
    }

    private static <T> T pick(DataType type, T ofByte, T ofShort, T ofInt, T ofLong) {
        return type == AtomicType.BYTE
                ? ofByte
                : type == AtomicType.SHORT ? ofShort : type == AtomicType.INT ? ofInt : ofLong;
    }
}
