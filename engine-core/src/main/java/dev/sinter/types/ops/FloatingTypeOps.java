package dev.sinter.types.ops;

import dev.sinter.text.TextFormatters;
import dev.sinter.text.TextParsers;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.Value;
import java.time.ZoneId;
import java.util.Map;

/** Float and double. */
final class FloatingTypeOps implements TypeOps {
    static final TypeOps INSTANCE = new FloatingTypeOps();

    private FloatingTypeOps() {}

    @Override
    public ScalarMethod parser(DataType type, ZoneId zone) {
        return ScalarMethod.of(TextParsers.class, type == AtomicType.FLOAT ? "parseFloat" : "parseDouble");
    }

    @Override
    public ScalarMethod formatter(DataType type, ZoneId zone) {
        return ScalarMethod.of(TextFormatters.class, type == AtomicType.FLOAT ? "formatFloat" : "formatDouble");
    }

    @Override
    public String text(Value value, DataType type, ZoneId zone) {
        return type == AtomicType.FLOAT ? Float.toString((float) value.real) : Double.toString(value.real);
    }

    @Override
    public String literal(Value value, DataType type) {
        double number = value.real;
        if (!Double.isFinite(number)) {
            return "CAST('" + number + "' AS " + type.ddl() + ")";
        }
        if (type == AtomicType.DOUBLE) {
            return number + "D";
        }
        // The shortest digits of the largest float are more than it, and Spark checks the digits.
        return (Math.abs(number) == Float.MAX_VALUE ? Double.toString(number) : Float.toString((float) number)) + "F";
    }

    @Override
    public Class<?> javaClass(DataType type) {
        return type == AtomicType.FLOAT ? Float.class : Double.class;
    }

    @Override
    public Object toJava(Value value, DataType type) {
        return type == AtomicType.FLOAT ? (Object) (float) value.real : (Object) value.real;
    }

    @Override
    public Map<Class<?>, DataType> javaTypes() {
        return Map.of(Float.class, AtomicType.FLOAT, Double.class, AtomicType.DOUBLE);
    }
}
