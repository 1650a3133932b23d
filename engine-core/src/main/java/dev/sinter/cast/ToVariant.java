package dev.sinter.cast;

import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import dev.sinter.variant.binary.Variant;
import dev.sinter.variant.binary.VariantBuilder;
import dev.sinter.variant.binary.VariantKind;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.MapVector;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/** Makes variants of SQL values, for one worker. A NULL in a nested value becomes the variant's null. */
final class ToVariant {
    private final VariantBuilder builder;
    private final Variant variant = new Variant();
    private final Value part = new Value();
    private final Map<String, byte[]> names = new HashMap<>();

    ToVariant(Value caller) {
        builder = new VariantBuilder(caller);
    }

    void convert(Value value, DataType type, Value out) {
        builder.start();
        add(value, type);
        builder.finish(out);
    }

    private void add(Value value, DataType type) {
        if (!value.isNull && type == AtomicType.VARIANT) {
            builder.copy(variant, variant.load(value));
        } else if (!value.isNull && type.layout() == Layout.NESTED) {
            addParts((NestedVector) value.vector, value.position, type);
        } else {
            builder.addScalar(value, type);
        }
    }

    private void addParts(NestedVector vector, int row, DataType type) {
        builder.open();
        if (vector instanceof StructVector struct) {
            for (int i = 0; i < struct.fields.length; i++) {
                byte[] key = names.computeIfAbsent(
                        ((StructType) type).field(i).name(), name -> name.getBytes(StandardCharsets.UTF_8));
                builder.key(key, 0, key.length);
                add(
                        struct.fields[i].read(row, part),
                        ((StructType) type).field(i).type());
            }
        } else {
            for (int i = vector.start(row), end = i + vector.length(row); i < end; i++) {
                if (vector instanceof MapVector map) {
                    builder.key(map.keys.read(i, part));
                    add(map.values.read(i, part), ((MapType) type).value());
                } else {
                    builder.element();
                    add(vector.children[0].read(i, part), ((ArrayType) type).element());
                }
            }
        }
        builder.close(vector instanceof ArrayVector ? VariantKind.ARRAY : VariantKind.OBJECT);
    }
}
