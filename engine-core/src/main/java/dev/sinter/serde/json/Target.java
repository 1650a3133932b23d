package dev.sinter.serde.json;

import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import dev.sinter.types.StructType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.MapVector;
import dev.sinter.vector.RangeVector;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A vector that a {@link QuickDecoder} fills, with the targets of its parts. */
final class Target {
    /** The fields of a struct, or the columns of a table. */
    static final class Fields {
        final FieldNames names;

        /** By position, with null for those that are not wanted. */
        final @Nullable Target[] all;

        final Target[] wanted;

        Fields(List<Field> fields, @Nullable ColumnVector[] vectors, String prefix, QuickDecoder.Policy policy) {
            names = new FieldNames(fields, policy.fillsLastOfSameName());
            all = new Target[vectors.length];
            List<Target> found = new ArrayList<>();
            for (int i = 0; i < vectors.length; i++) {
                ColumnVector vector = vectors[i];
                if (vector != null) {
                    Target target = new Target(vector, prefix + fields.get(i).name(), policy);
                    all[i] = target;
                    found.add(target);
                }
            }
            wanted = found.toArray(new Target[0]);
        }
    }

    final ColumnVector vector;

    /** How many vectors get a value when this gets a NULL. */
    final int width;

    final @Nullable Fields fields;

    /** An array's elements, or a map's values. */
    final @Nullable Target element;

    final ScalarFiller scalars;
    final @Nullable VariantParser variants;

    /** The number of the last object that had this field. */
    long seenIn;

    Target(ColumnVector vector, String path, QuickDecoder.Policy policy) {
        this.vector = vector;
        width = JsonDecoder.width(vector);
        scalars = new ScalarFiller(vector, path, policy);
        variants = vector.type == AtomicType.VARIANT ? new VariantParser(new Value()) : null;
        fields = vector instanceof StructVector struct
                ? new Fields(((StructType) struct.type).fieldList(), struct.fields, path + ".", policy)
                : null;
        ColumnVector inner = vector instanceof ArrayVector array
                ? array.elements
                : vector instanceof MapVector map ? map.values : null;
        element = inner == null ? null : new Target(inner, path + "[]", policy);
    }

    /** Takes back all but the first rows of a vector, and whatever its parts got for a value that was not finished. */
    static void truncate(ColumnVector vector, int rows) {
        if (vector.nulls != null) {
            Arrays.fill(vector.nulls, rows, vector.size, false);
        }
        vector.size = rows;
        if (vector instanceof StructVector struct) {
            for (ColumnVector field : struct.fields) {
                truncate(field, rows);
            }
        } else if (vector instanceof ArrayVector array) {
            truncate(array.elements, partsEnd(array));
        } else if (vector instanceof MapVector map) {
            truncate(map.keys, partsEnd(map));
            truncate(map.values, map.keys.size);
        }
    }

    private static int partsEnd(RangeVector vector) {
        int row = vector.size - 1;
        while (row >= 0 && vector.isNull(row)) {
            row--;
        }
        return row < 0 ? 0 : vector.starts[row] + vector.lengths[row];
    }
}
