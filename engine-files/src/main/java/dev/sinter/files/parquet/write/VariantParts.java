package dev.sinter.files.parquet.write;

import dev.sinter.types.AtomicType;
import dev.sinter.variant.binary.Variant;
import dev.sinter.vector.BytesVector;

/** Shows a vector of variants as the two binary columns that a file has for it, without copying. */
final class VariantParts {
    final BytesVector metadata = new BytesVector(AtomicType.BINARY, 0);
    final BytesVector values = new BytesVector(AtomicType.BINARY, 0);

    private final Variant variant = new Variant();

    /** Splits the rows among some entries, in which a negative number is no row. */
    void split(BytesVector variants, int[] entries, int count) {
        view(metadata, variants);
        view(values, variants);
        for (int i = 0; i < count; i++) {
            int row = entries[i];
            if (row >= 0) {
                int start = variants.starts[row];
                int root = variant.load(variants.data, start, variants.lengths[row]);
                metadata.starts[row] = start;
                metadata.lengths[row] = root - start;
                values.starts[row] = root;
                values.lengths[row] = start + variants.lengths[row] - root;
            }
        }
    }

    private static void view(BytesVector part, BytesVector variants) {
        part.clear();
        part.ensureCapacity(variants.size);
        part.borrow(variants.data);
        part.size = variants.size;
    }
}
