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
    private final Copy[] columns;
    private int[] picked = {};
    private int pickedCount;

    public Gather(List<Attribute> columns, Set<Attribute> wantedColumns, StepContext context) {
        this.context = context;
        own = new ColumnVector[columns.size()];

        int[] positions = new int[own.length];
        int count = 0;
        for (int i = 0; i < own.length; i++) {
            own[i] = context.newVector(columns.get(i).type());
            positions[count] = i;
            count += wantedColumns.contains(columns.get(i)) ? 1 : 0;
        }
        wanted = Arrays.copyOf(positions, count);
        this.columns = new Copy[count];
        for (int i = 0; i < count; i++) {
            ColumnVector target = own[wanted[i]];
            this.columns[i] = target instanceof BytesVector ? new View(target) : new Copy(target);
        }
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
        picked = rows;
        pickedCount = count;
        for (int i = 0; i < wanted.length; i++) {
            to.columns[wanted[i]] = columns[i].of(from.columns[wanted[i]]);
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

    private class Copy extends Loop {
        final ColumnVector target;
        ColumnVector source;

        Copy(ColumnVector target) {
            this.target = target;
            this.source = target;
        }

        final ColumnVector of(ColumnVector column) {
            source = column;
            target.clear();
            runApart();
            return target;
        }

        @Override
        public void run() {
            target.appendRows(source, picked, 0, pickedCount);
        }
    }

    private final class View extends Copy {
        private int[] codes = {};

        View(ColumnVector target) {
            super(target);
        }

        @Override
        public void run() {
            BytesVector from = (BytesVector) source;
            BytesVector to = (BytesVector) target;
            to.ensureCapacity(pickedCount);
            to.borrow(from.data);
            pick(from.starts, picked, pickedCount, to.starts);
            pick(from.lengths, picked, pickedCount, to.lengths);
            if (from.nulls != null) {
                pick(from.nulls, picked, pickedCount, to.writableNulls());
            }
            to.size = pickedCount;
            Codebook codebook = from.codebook();
            if (codebook != null) {
                codes = context.room(codes, pickedCount);
                pick(from.codes(), picked, pickedCount, codes);
                to.setCodes(codebook, codes);
            }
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
