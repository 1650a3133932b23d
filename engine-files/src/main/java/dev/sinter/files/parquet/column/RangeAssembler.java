package dev.sinter.files.parquet.column;

import dev.sinter.SinterException;
import dev.sinter.files.parquet.metadata.Corruption;
import dev.sinter.files.parquet.metadata.SchemaNode;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.MapVector;
import dev.sinter.vector.RangeVector;
import java.util.List;

/**
 * Fills a vector of arrays or maps.
 *
 * @param around the repeated node nearest around this one, or the root
 * @param parts the element's assembler, or the key's and the value's
 */
record RangeAssembler(ValueShape shape, SchemaNode around, List<Assembler> parts) implements Assembler {
    @Override
    public LeafCursor levels() {
        return parts.get(0).levels();
    }

    @Override
    public void read(int rows, ColumnVector out) {
        RangeVector ranges = (RangeVector) out;
        for (int i = 0; i < parts.size(); i++) {
            parts.get(i).read(rows, ranges.children[i]);
        }
        int elements = fill(ranges, levels());
        for (ColumnVector child : ranges.children) {
            if (child.size != elements) {
                throw contradiction();
            }
        }
        if (ranges instanceof MapVector maps && maps.keys.nulls != null) {
            for (int i = 0; i < elements; i++) {
                if (maps.keys.nulls[i]) {
                    throw new SinterException("22004", "a map has a NULL key");
                }
            }
        }
    }

    /** Sets each slot's range, and returns the number of elements in all. */
    private int fill(RangeVector out, LeafCursor cursor) {
        int ownRepetition = shape.repeated().repetitionLevel();
        int elementLevel = shape.repeated().definitionLevel();
        out.ensureCapacity(cursor.levelCount);
        int slots = 0;
        int elements = 0;
        boolean open = false;
        for (int i = 0; i < cursor.levelCount; i++) {
            int repetition = cursor.repetitions[i];
            int level = cursor.definitions[i];
            if (repetition < ownRepetition) {
                open = level >= elementLevel;
                if (level >= around.definitionLevel()) {
                    if (level < shape.present()) {
                        out.writableNulls()[slots] = true;
                    }
                    out.starts[slots] = elements;
                    out.lengths[slots++] = open ? 1 : 0;
                    elements += open ? 1 : 0;
                }
            } else if (!open || level < elementLevel) {
                throw contradiction();
            } else if (repetition == ownRepetition) {
                out.lengths[slots - 1]++;
                elements++;
            }
        }
        out.size = slots;
        return elements;
    }

    private static SinterException contradiction() {
        return Corruption.of("the levels of a list or a map contradict each other");
    }
}
