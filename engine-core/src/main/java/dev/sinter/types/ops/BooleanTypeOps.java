package dev.sinter.types.ops;

import dev.sinter.text.TextFormatters;
import dev.sinter.text.TextParsers;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.Value;
import java.time.ZoneId;
import java.util.Map;

/** Booleans. */
final class BooleanTypeOps implements TypeOps {
    static final TypeOps INSTANCE = new BooleanTypeOps();

    private BooleanTypeOps() {}

    @Override
    public ScalarMethod parser(DataType type, ZoneId zone) {
        return ScalarMethod.of(TextParsers.class, "parseBoolean");
    }

    @Override
    public ScalarMethod formatter(DataType type, ZoneId zone) {
        return ScalarMethod.of(TextFormatters.class, "formatBoolean");
    }

    @Override
    public String text(Value value, DataType type, ZoneId zone) {
        return Boolean.toString(value.low != 0);
    }

    @Override
    public String literal(Value value, DataType type) {
        return value.isTrue() ? "TRUE" : "FALSE";
    }

    @Override
    public Class<?> javaClass(DataType type) {
        return Boolean.class;
    }

    @Override
    public Object toJava(Value value, DataType type) {
        return value.low != 0;
    }

    @Override
    public Map<Class<?>, DataType> javaTypes() {
        return Map.of(Boolean.class, AtomicType.BOOLEAN);
    }
}
