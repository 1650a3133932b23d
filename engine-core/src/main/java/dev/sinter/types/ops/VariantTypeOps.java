package dev.sinter.types.ops;

import dev.sinter.SinterException;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.variant.VariantVal;
import dev.sinter.variant.binary.Variant;
import dev.sinter.variant.binary.VariantCheck;
import dev.sinter.variant.binary.VariantKind;
import dev.sinter.variant.binary.VariantPrinter;
import dev.sinter.vector.Value;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Map;
import java.util.StringJoiner;

/** Variants, which show as JSON. Equal ones may differ in their bytes, so SQL does not compare them. */
final class VariantTypeOps implements TypeOps {
    static final TypeOps INSTANCE = new VariantTypeOps();

    private VariantTypeOps() {}

    @Override
    public ScalarMethod parser(DataType type, ZoneId zone) {
        throw ownCasts();
    }

    @Override
    public ScalarMethod formatter(DataType type, ZoneId zone) {
        throw ownCasts();
    }

    @Override
    public String text(Value value, DataType type, ZoneId zone) {
        return VariantPrinter.text(value);
    }

    @Override
    public String literal(Value value, DataType type) {
        Variant variant = new Variant();
        return literal(variant, variant.load(value));
    }

    private static String literal(Variant variant, int at) {
        VariantKind kind = variant.kind(at);
        if (survivesJson(variant, at)) {
            Value json = new VariantPrinter(ZoneOffset.UTC).print(variant, at, new Value());
            return "parse_json(" + literal(AtomicType.STRING, json) + ")";
        }
        if (kind == VariantKind.UUID || variant.spareNanos(at) != 0) {
            throw SinterException.unsupported("writing a variant that holds a UUID or nanoseconds as SQL");
        }
        if (!kind.isContainer()) {
            return "CAST(" + literal(variant.type(at), variant.scalar(at, new Value())) + " AS VARIANT)";
        }
        StringJoiner items = new StringJoiner(
                ", ", kind == VariantKind.ARRAY ? "to_variant_object(array(" : "to_variant_object(map(", "))");
        for (int i = 0; i < variant.count(at); i++) {
            if (kind == VariantKind.OBJECT) {
                items.add(literal(AtomicType.STRING, variant.key(at, i, new Value())));
            }
            items.add(literal(variant, variant.item(at, i)));
        }
        return items.toString();
    }

    private static String literal(DataType type, Value value) {
        return TypeOps.of(type).literal(value, type);
    }

    /** Whether parsing a value's JSON gives each of its parts the same type again. */
    private static boolean survivesJson(Variant variant, int at) {
        return switch (variant.kind(at)) {
            case NULL, BOOLEAN, BIGINT, STRING -> true;
            case DECIMAL -> variant.decimal(at, new Value()) > 0;
            case ARRAY, OBJECT -> {
                boolean all = true;
                for (int i = 0; all && i < variant.count(at); i++) {
                    all = survivesJson(variant, variant.item(at, i));
                }
                yield all;
            }
            default -> false;
        };
    }

    @Override
    public Class<?> javaClass(DataType type) {
        return VariantVal.class;
    }

    @Override
    public Object toJava(Value value, DataType type) {
        int root = new Variant().load(value);
        return new VariantVal(
                Arrays.copyOfRange(value.bytes, root, value.offset + value.length),
                Arrays.copyOfRange(value.bytes, value.offset, root));
    }

    @Override
    public Map<Class<?>, DataType> javaTypes() {
        return Map.of(VariantVal.class, AtomicType.VARIANT);
    }

    @Override
    public boolean fromJava(Object object, DataType type, Value out) {
        if (!(object instanceof VariantVal variant)) {
            return false;
        }
        Value admitted = VariantCheck.admit(variant.getMetadata(), variant.getValue());
        out.setBytes(admitted.bytes, admitted.offset, admitted.length);
        return true;
    }

    private static SinterException ownCasts() {
        return SinterException.internal("the casts of variants go by what each holds");
    }
}
