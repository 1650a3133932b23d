package dev.sinter.files.parquet.column;

import dev.sinter.files.parquet.decode.ValueDecoder;
import dev.sinter.vector.BooleanVector;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.FloatVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.WideVector;

/** Fills a vector of scalars: converts a leaf's values, then spreads them out around the NULLs. */
final class LeafAssembler implements Assembler {
    private final LeafCursor cursor;
    private final Conversion conversion;
    private final int slotLevel;
    private final ColumnVector stored;

    /** An assembler whose vector has a slot for each definition level from {@code slotLevel}. */
    LeafAssembler(LeafCursor cursor, Conversion conversion, int slotLevel) {
        this.cursor = cursor;
        this.conversion = conversion;
        this.slotLevel = slotLevel;
        stored = ColumnVector.of(ValueDecoder.storedType(cursor.leaf), 0);
    }

    @Override
    public LeafCursor levels() {
        return cursor;
    }

    @Override
    public void read(int rows, ColumnVector out) {
        if (conversion == Conversion.NONE) {
            cursor.read(rows, out);
        } else {
            stored.clear();
            cursor.read(rows, stored);
            out.ensureCapacity(stored.size);
            conversion.apply(stored, out);
            out.size = stored.size;
        }
        if (out.size < cursor.levelCount) {
            spread(out);
        }
    }

    void skip(long rows) {
        cursor.skip(rows, stored);
    }

    private void spread(ColumnVector out) {
        int[] levels = cursor.definitions;
        int count = cursor.levelCount;
        out.ensureCapacity(count);
        boolean[] nulls = out.writableNulls();
        int most = cursor.leaf.definitionLevel();
        int slots = 0;
        for (int i = 0; i < count; i++) {
            if (levels[i] >= slotLevel) {
                nulls[slots++] = levels[i] < most;
            }
        }
        // From the end, so that no value is overwritten before it has moved.
        int from = out.size;
        for (int to = slots - 1; to >= from; to--) {
            if (!nulls[to]) {
                move(out, --from, to);
            } else if (out instanceof BytesVector || out instanceof NestedVector) {
                out.setNull(to);
            }
        }
        out.size = slots;
    }

    private static void move(ColumnVector vector, int from, int to) {
        if (vector instanceof LongVector longs) {
            longs.values[to] = longs.values[from];
        } else if (vector instanceof IntVector ints) {
            ints.values[to] = ints.values[from];
        } else if (vector instanceof BytesVector bytes) {
            bytes.starts[to] = bytes.starts[from];
            bytes.lengths[to] = bytes.lengths[from];
        } else if (vector instanceof DoubleVector doubles) {
            doubles.values[to] = doubles.values[from];
        } else if (vector instanceof FloatVector floats) {
            floats.values[to] = floats.values[from];
        } else if (vector instanceof WideVector wide) {
            wide.highs[to] = wide.highs[from];
            wide.lows[to] = wide.lows[from];
        } else {
            boolean[] values = ((BooleanVector) vector).values;
            values[to] = values[from];
        }
    }
}
