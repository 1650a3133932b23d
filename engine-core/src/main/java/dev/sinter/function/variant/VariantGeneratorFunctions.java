package dev.sinter.function.variant;

import dev.sinter.expression.Expression;
import dev.sinter.expression.Generator;
import dev.sinter.expression.Implementation;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.StructType;
import dev.sinter.variant.binary.Variant;
import dev.sinter.variant.binary.VariantBuilder;
import dev.sinter.variant.binary.VariantKind;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import java.util.List;

/** The generators over variants. */
public final class VariantGeneratorFunctions {
    public static final String NAMES = "variant_explode variant_explode_outer";

    private static final DataType ITEMS = new ArrayType(new StructType(List.of(
            new Field("pos", AtomicType.INT),
            new Field("key", AtomicType.STRING),
            new Field("value", AtomicType.VARIANT))));

    private VariantGeneratorFunctions() {}

    @SqlFunction(
            names = "variant_explode variant_explode_outer",
            takes = "variant",
            returns = "rows",
            description = "A row (pos, key, value) for each element of an array or field of an object. The outer"
                    + " form gives a row of NULLs where there would be none.",
            example = "variant_explode(parse_json('{\"a\": 1, \"b\": 2}')) => (0, a, 1), (1, b, 2)")
    public static Expression variantExplode(Arguments call) {
        Expression items = new Arguments("variant_explode", call.list(), call.context())
                .call(ITEMS, Implementation.of(VariantGeneratorFunctions.class, "items"));
        return new Generator(items, Generator.Shape.PACKED, false, call.name().endsWith("_outer"));
    }

    @Scalar(canFail = true)
    public static void items(byte[] bytes, int offset, int length, Value out) {
        if (out.state == null) {
            out.state = new Explosion(new Variant(), new VariantBuilder(out), out.sibling());
        }
        Explosion state = (Explosion) out.state;
        Variant variant = state.variant;
        int at = variant.load(bytes, offset, length);
        ArrayVector array = (ArrayVector) out.ownVector(ITEMS);
        StructVector rows = (StructVector) array.elements;
        int count = variant.kind(at).isContainer() ? variant.count(at) : 0;
        for (int i = 0; i < count; i++) {
            rows.fields[0].append(state.held.setLong(i));
            rows.fields[1].append(
                    variant.kind(at) == VariantKind.OBJECT ? variant.key(at, i, state.held) : state.held.setNull());
            rows.fields[2].append(state.builder.extract(variant, variant.item(at, i), state.held));
            rows.appendStruct();
        }
        array.appendArray(0);
        out.setNested(array, 0);
    }

    private record Explosion(Variant variant, VariantBuilder builder, Value held) {}
}
