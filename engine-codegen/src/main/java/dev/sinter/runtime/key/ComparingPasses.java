package dev.sinter.runtime.key;

import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.Ordering;
import java.util.ArrayList;
import java.util.List;

/** The loops that mark the rows whose keys, which are integers and strings, are not those of the stored rows that were found. */
final class ComparingPasses {
    private ComparingPasses() {}

    /** The keys are at these positions of a batch. */
    static List<Runnable> of(int[] positions, StoredKeys stored, SoughtRows sought) {
        List<Runnable> passes = new ArrayList<>();
        for (int i = 0; i < positions.length; i++) {
            if (stored.pages()[i] instanceof BytesVector[] pages) {
                Strings strings = new Strings(sought, pages, stored.pageBits());
                passes.add(new Locate(strings));
                passes.add(new FetchBytes(strings));
                passes.add(new CompareStrings(strings, positions[i]));
            } else {
                passes.add(new CompareIntegers(sought, positions[i], stored.pages()[i], stored.pageBits()));
            }
        }
        return passes;
    }

    static long integerAt(ColumnVector vector, int row) {
        return vector instanceof LongVector longs ? longs.values[row] : ((IntVector) vector).values[row];
    }

    /** Where the stored strings lie. */
    private static final class Strings {
        final SoughtRows sought;
        final BytesVector[] pages;
        final int bits;
        final int[] starts = new int[SoughtRows.MOST];
        final int[] lengths = new int[SoughtRows.MOST];

        /** Takes what is only fetched, or the JIT would drop the loads. */
        @SuppressWarnings("UnusedVariable")
        int fetched;

        Strings(SoughtRows sought, BytesVector[] pages, int bits) {
            this.sought = sought;
            this.pages = pages;
            this.bits = bits;
        }
    }

    private record Locate(Strings stored) implements Runnable {
        @Override
        public void run() {
            int[] ids = stored.sought.ids;
            BytesVector[] pages = stored.pages;
            int bits = stored.bits;
            int[] starts = stored.starts;
            int[] lengths = stored.lengths;
            for (int i = 0, count = stored.sought.count; i < count; i++) {
                BytesVector page = pages[ids[i] >>> bits];
                int place = ids[i] & ~(-1 << bits);
                starts[i] = page.starts[place];
                lengths[i] = page.lengths[place];
            }
        }
    }

    /** A comparison is too long for the processor to be at many at once. */
    private record FetchBytes(Strings stored) implements Runnable {
        @Override
        public void run() {
            int[] ids = stored.sought.ids;
            BytesVector[] pages = stored.pages;
            int bits = stored.bits;
            int[] starts = stored.starts;
            int[] lengths = stored.lengths;
            int sum = 0;
            for (int i = 0, count = stored.sought.count; i < count; i++) {
                if (lengths[i] > 0) {
                    byte[] data = pages[ids[i] >>> bits].data;
                    sum += data[starts[i]] + data[starts[i] + lengths[i] - 1];
                }
            }
            stored.fetched = sum;
        }
    }

    private record CompareStrings(Strings stored, int position) implements Runnable {
        @Override
        public void run() {
            SoughtRows sought = stored.sought;
            BytesVector strings = (BytesVector) sought.batch.columns[position];
            for (int i = 0, count = sought.count; i < count; i++) {
                int row = sought.rows[i];
                BytesVector page = stored.pages[sought.ids[i] >>> stored.bits];
                boolean isNull = strings.isNull(row);
                boolean same = isNull == page.isNull(sought.ids[i] & ~(-1 << stored.bits))
                        && (isNull
                                || Ordering.equal(
                                        strings.data,
                                        strings.starts[row],
                                        strings.lengths[row],
                                        page.data,
                                        stored.starts[i],
                                        stored.lengths[i]));
                if (!same) {
                    sought.markDifferent(i);
                }
            }
        }
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record CompareIntegers(SoughtRows sought, int position, ColumnVector[] pages, int bits)
            implements Runnable {
        @Override
        public void run() {
            ColumnVector column = sought.batch.columns[position];
            for (int i = 0, count = sought.count; i < count; i++) {
                int row = sought.rows[i];
                ColumnVector page = pages[sought.ids[i] >>> bits];
                int place = sought.ids[i] & ~(-1 << bits);
                boolean isNull = column.isNull(row);
                if (isNull != page.isNull(place) || (!isNull && integerAt(page, place) != integerAt(column, row))) {
                    sought.markDifferent(i);
                }
            }
        }
    }
}
