package dev.sinter.types.ops;

import dev.sinter.SinterException;
import dev.sinter.text.TextFormatters;
import dev.sinter.text.TextParsers;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Layout;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decimals. */
final class DecimalTypeOps implements TypeOps {
    static final TypeOps INSTANCE = new DecimalTypeOps();

    private DecimalTypeOps() {}

    @Override
    public @Nullable DataType withParameters(DataType named, List<Integer> parameters) {
        return parameters.size() > 2
                ? null
                : new DecimalType(parameters.get(0), parameters.size() > 1 ? parameters.get(1) : 0);
    }

    @Override
    public ScalarMethod parser(DataType type, ZoneId zone) {
        DecimalType decimal = (DecimalType) type;
        String name = type.layout() == Layout.WIDE ? "parseWideDecimal" : "parseDecimal";
        return ScalarMethod.of(TextParsers.class, name, decimal.precision(), decimal.scale());
    }

    @Override
    public ScalarMethod formatter(DataType type, ZoneId zone) {
        String name = type.layout() == Layout.WIDE ? "formatWideDecimal" : "formatDecimal";
        return ScalarMethod.of(TextFormatters.class, name, ((DecimalType) type).scale());
    }

    @Override
    public String text(Value value, DataType type, ZoneId zone) {
        return value.decimal((DecimalType) type).toPlainString();
    }

    @Override
    public String literal(Value value, DataType type) {
        DecimalType decimal = (DecimalType) type;
        BigDecimal number = value.decimal(decimal);
        String text = number.toPlainString() + "BD";
        return Math.max(number.precision(), number.scale()) == decimal.precision()
                ? text
                : "CAST(" + text + " AS " + type.ddl() + ")";
    }

    @Override
    public Class<?> javaClass(DataType type) {
        return BigDecimal.class;
    }

    @Override
    public Object toJava(Value value, DataType type) {
        return value.decimal((DecimalType) type);
    }

    @Override
    public Map<Class<?>, DataType> javaTypes() {
        return Map.of(BigDecimal.class, new DecimalType(DecimalType.MAX_PRECISION, 18));
    }

    @Override
    public DataType narrowestType(Object object, DataType usual) {
        BigDecimal number = (BigDecimal) object;
        int scale = Math.max(0, number.scale());
        long digits = Math.max(scale, (long) number.precision() - number.scale() + scale);
        if (digits > DecimalType.MAX_PRECISION) {
            throw new SinterException("22003", number + " has more digits than the 38 of a decimal");
        }
        return new DecimalType((int) digits, scale);
    }
}
