package dev.sinter.vectorized;

import dev.sinter.expression.Attribute;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.Codebook;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Picks rows out of batches. Columns that nobody wants stay empty, and strings stay where they are. */
public final class Gather {
    private final StepContext context;
    private final int[] wanted;
    private final ColumnVector[] own;
    private final int[][] codes;

    public Gather(List<Attribute> columns, Set<Attribute> wantedColumns, StepContext context) {
        this.context = context;
        own = new ColumnVector[columns.size()];
        codes = new int[own.length][0];
        int[] positions = new int[own.length];
        int count = 0;
        for (int i = 0; i < own.length; i++) {
            own[i] = context.newVector(columns.get(i).type());
            positions[count] = i;
            count += wantedColumns.contains(columns.get(i)) ? 1 : 0;
        }
        wanted = Arrays.copyOf(positions, count);
    }

    /** A batch that has these columns, and room for more after them. */
    public ColumnarBatch newBatch(int more) {
        return new ColumnarBatch(Arrays.copyOf(own, own.length + more), 0);
    }

    /** Makes the first columns of one batch hold all rows of another. */
    public void all(ColumnarBatch from, ColumnarBatch to) {
        for (int position : wanted) {
            to.columns[position] = from.columns[position];
        }
        to.size = from.size;
    }

    /** Makes the first columns of one batch hold some rows of another, for as long as that is valid. */
    public void some(ColumnarBatch from, int[] rows, int count, ColumnarBatch to) {
        context.looped(2L * count * wanted.length);
        for (int position : wanted) {
            ColumnVector source = from.columns[position];
            ColumnVector target = own[position];
            target.clear();
            if (source instanceof BytesVector strings) {
                view(strings, rows, count, (BytesVector) target, position);
            } else {
                target.appendRows(source, rows, 0, count);
            }
            to.columns[position] = target;
        }
        to.size = count;
    }

    /** The most bytes that the wanted strings of one row take. */
    public long widestRow(ColumnarBatch batch) {
        long bytes = 0;
        for (int position : wanted) {
            if (batch.columns[position] instanceof BytesVector strings) {
                bytes += longest(strings.lengths, batch.size);
            }
        }
        return bytes;
    }

    public static int longest(int[] lengths, int count) {
        int longest = 0;
        for (int i = 0; i < count; i++) {
            longest = Math.max(longest, lengths[i]);
        }
        return longest;
    }

    private void view(BytesVector source, int[] rows, int count, BytesVector target, int position) {
        target.ensureCapacity(count);
        target.borrow(source.data);
        pick(source.starts, rows, count, target.starts);
        pick(source.lengths, rows, count, target.lengths);
        if (source.nulls != null) {
            pick(source.nulls, rows, count, target.writableNulls());
        }
        target.size = count;
        Codebook codebook = source.codebook();
        if (codebook != null) {
            codes[position] = context.room(codes[position], count);
            pick(source.codes(), rows, count, codes[position]);
            target.setCodes(codebook, codes[position]);
        }
    }

    /** {@code out} may be {@code in} if the rows rise. */
    public static void pick(int[] in, int[] rows, int count, int[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = in[rows[i]];
        }
    }

    private static void pick(boolean[] in, int[] rows, int count, boolean[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = in[rows[i]];
        }
    }
}
