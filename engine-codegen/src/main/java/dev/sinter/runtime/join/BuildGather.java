package dev.sinter.runtime.join;

import dev.sinter.expression.Attribute;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.Value;
import dev.sinter.vectorized.Loop;
import dev.sinter.vectorized.StepContext;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Copies the wanted columns of some of a table's rows into a batch, after its other columns. */
public final class BuildGather {
    private static final int PLACE = JoinIndex.PAGE_ROWS - 1;

    private final StepContext context;
    private final int first;
    private final ColumnVector[] own;
    private final boolean[] wanted;
    private final Value value = new Value();
    private final Copying copying = new Copying();
    private int[] present = {};

    /** The batch has the table's columns from position {@code first} on. */
    public BuildGather(
            List<Attribute> columns,
            Set<Attribute> wantedColumns,
            ColumnarBatch batch,
            int first,
            StepContext context) {
        this.context = context;
        this.first = first;
        own = new ColumnVector[columns.size()];
        wanted = new boolean[own.length];
        for (int i = 0; i < own.length; i++) {
            own[i] = context.newVector(columns.get(i).type());
            wanted[i] = wantedColumns.contains(columns.get(i));
            batch.columns[first + i] = own[i];
        }
    }

    /** Whether any wanted column is of strings. */
    public boolean copiesStrings() {
        for (int i = 0; i < own.length; i++) {
            if (wanted[i] && own[i] instanceof BytesVector) {
                return true;
            }
        }
        return false;
    }

    /** With {@code padded}, an id may be -1, which gives NULLs. */
    public void gather(JoinTable table, int[] ids, int count, boolean padded, ColumnarBatch batch) {
        int[] rows = padded ? withoutPadding(ids, count) : ids;
        for (int i = 0; i < own.length; i++) {
            if (!wanted[i]) {
                continue;
            }
            ColumnVector target = own[i];
            ColumnVector[] pages = table.column(i);
            batch.columns[first + i] = target;
            target.clear();
            target.ensureCapacity(count);
            context.looped(2L * count);
            if (pages.length > 0 && pages[0].size > 0) {
                copying.of(pages, rows, count, target);
            }
            target.size = count;
            if (padded) {
                pad(ids, count, target);
            }
        }
    }

    /** Any row can stand in for padding, until that is marked NULL. */
    private int[] withoutPadding(int[] ids, int count) {
        present = context.room(present, count);
        for (int i = 0; i < count; i++) {
            present[i] = Math.max(0, ids[i]);
        }
        return present;
    }

    private static void pad(int[] ids, int count, ColumnVector target) {
        for (int i = 0; i < count; i++) {
            if (ids[i] < 0) {
                target.setNull(i);
            }
        }
    }

    private final class Copying extends Loop {
        private ColumnVector[] pages = {};
        private int[] ids = {};
        private int count;
        private @Nullable ColumnVector target;

        void of(ColumnVector[] from, int[] rows, int rowCount, ColumnVector to) {
            pages = from;
            ids = rows;
            count = rowCount;
            target = to;
            runApart();
        }

        @Override
        public void run() {
            copy(pages, ids, count, Objects.requireNonNull(target));
        }
    }

    private void copy(ColumnVector[] pages, int[] ids, int count, ColumnVector target) {
        if (pages.length == 1) {
            target.appendRows(pages[0], ids, 0, count);
            return;
        }
        if (target instanceof LongVector longs) {
            copy((LongVector[]) pages, ids, count, longs.values);
        } else if (target instanceof IntVector ints) {
            copy((IntVector[]) pages, ids, count, ints.values);
        } else if (target instanceof BytesVector strings) {
            copy((BytesVector[]) pages, ids, count, strings);
        } else {
            for (int i = 0; i < count; i++) {
                target.append(pages[ids[i] >>> JoinIndex.PAGE_BITS].read(ids[i] & PLACE, value));
            }
            return;
        }
        for (ColumnVector page : pages) {
            if (page.nulls != null) {
                copyNulls(pages, ids, count, target.writableNulls());
                return;
            }
        }
    }

    private static void copy(LongVector[] pages, int[] ids, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = pages[ids[i] >>> JoinIndex.PAGE_BITS].values[ids[i] & PLACE];
        }
    }

    private static void copy(IntVector[] pages, int[] ids, int count, int[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = pages[ids[i] >>> JoinIndex.PAGE_BITS].values[ids[i] & PLACE];
        }
    }

    /** The strings' places are read first, in a loop whose cache misses overlap. */
    private static void copy(BytesVector[] pages, int[] ids, int count, BytesVector out) {
        for (int i = 0; i < count; i++) {
            BytesVector page = pages[ids[i] >>> JoinIndex.PAGE_BITS];
            out.starts[i] = page.starts[ids[i] & PLACE];
            out.lengths[i] = page.lengths[ids[i] & PLACE];
        }
        for (int i = 0; i < count; i++) {
            out.set(i, pages[ids[i] >>> JoinIndex.PAGE_BITS].data, out.starts[i], out.lengths[i]);
        }
    }

    private static void copyNulls(ColumnVector[] pages, int[] ids, int count, boolean[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = pages[ids[i] >>> JoinIndex.PAGE_BITS].isNull(ids[i] & PLACE);
        }
    }
}
