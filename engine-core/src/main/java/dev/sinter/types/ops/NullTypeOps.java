package dev.sinter.types.ops;

import dev.sinter.SinterException;
import dev.sinter.types.DataType;
import dev.sinter.vector.Value;
import java.time.ZoneId;
import java.util.Map;

/** The type of a bare NULL, which has no other value. */
final class NullTypeOps implements TypeOps {
    static final TypeOps INSTANCE = new NullTypeOps();

    private NullTypeOps() {}

    @Override
    public ScalarMethod parser(DataType type, ZoneId zone) {
        throw noValue();
    }

    @Override
    public ScalarMethod formatter(DataType type, ZoneId zone) {
        throw noValue();
    }

    @Override
    public String text(Value value, DataType type, ZoneId zone) {
        return "NULL";
    }

    @Override
    public String literal(Value value, DataType type) {
        return "NULL";
    }

    @Override
    public Class<?> javaClass(DataType type) {
        return Object.class;
    }

    @Override
    public Object toJava(Value value, DataType type) {
        throw noValue();
    }

    @Override
    public Map<Class<?>, DataType> javaTypes() {
        return Map.of();
    }

    private static SinterException noValue() {
        return SinterException.internal("void has no value but NULL");
    }
}
