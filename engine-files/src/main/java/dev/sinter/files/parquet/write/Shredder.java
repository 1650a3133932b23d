package dev.sinter.files.parquet.write;

import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.RangeVector;
import dev.sinter.vector.StructVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Splits the values of one column or field into those of its leaves. It passes down one entry for each level that a
 * leaf will record: a row of the vector, or, where a NULL or an empty collection above has ended the path, the
 * complement of the definition level reached.
 */
final class Shredder {
    private final Shredder[] children;
    private final int definition;
    private final int repetition;
    private final int leaf;
    private int[] rows = {};
    private int[] repetitions = {};
    private @Nullable VariantParts variants;

    /**
     * @param definition the level that says that this value is NULL
     * @param repetition the collections around this value
     * @param leaf the position among the file's leaves, if there are no children
     */
    Shredder(Shredder[] children, int definition, int repetition, int leaf) {
        this.children = children;
        this.definition = definition;
        this.repetition = repetition;
        this.leaf = leaf;
    }

    void write(ColumnVector vector, int[] entries, int[] levels, int count, ChunkWriter[] leaves) {
        if (children.length == 0 && definition == 0) {
            leaves[leaf].writeFlat(vector, entries, count);
        } else {
            writeNested(vector, entries, levels, count, leaves);
        }
    }

    private void writeNested(ColumnVector vector, int[] entries, int[] levels, int count, ChunkWriter[] leaves) {
        reserve(count);
        if (vector instanceof RangeVector ranges) {
            int spread = spread(ranges, entries, levels, count);
            for (int i = 0; i < children.length; i++) {
                children[i].write(ranges.children[i], rows, repetitions, spread, leaves);
            }
            return;
        }
        for (int i = 0; i < count; i++) {
            int row = entries[i];
            rows[i] = row >= 0 && vector.isNull(row) ? ~definition : row;
        }
        if (vector instanceof StructVector struct) {
            for (int i = 0; i < children.length; i++) {
                children[i].write(struct.fields[i], rows, levels, count, leaves);
            }
        } else if (children.length > 0) {
            if (variants == null) {
                variants = new VariantParts();
            }
            variants.split((BytesVector) vector, rows, count);
            children[0].writeNested(variants.metadata, rows, levels, count, leaves);
            children[1].writeNested(variants.values, rows, levels, count, leaves);
        } else {
            leaves[leaf].write(vector, rows, levels, count);
        }
    }

    private int spread(RangeVector vector, int[] entries, int[] levels, int count) {
        int size = 0;
        for (int i = 0; i < count; i++) {
            int row = entries[i];
            int length = row < 0 || vector.isNull(row) ? 0 : vector.lengths[row];
            reserve(size + 1L + length);
            if (repetitions.length < rows.length) {
                repetitions = Arrays.copyOf(repetitions, rows.length);
            }
            repetitions[size] = levels[i];
            if (length == 0) {
                rows[size++] = row < 0 ? row : vector.isNull(row) ? ~definition : ~(definition + 1);
                continue;
            }
            int start = vector.starts[row];
            rows[size++] = start;
            for (int element = 1; element < length; element++) {
                repetitions[size] = repetition + 1;
                rows[size++] = start + element;
            }
        }
        return size;
    }

    private void reserve(long count) {
        if (count > rows.length) {
            rows = Arrays.copyOf(rows, ColumnVector.grown(rows.length, count));
        }
    }
}
