package dev.sinter.runtime.key;

import dev.sinter.types.Layout;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import java.util.ArrayList;
import java.util.List;

/** The loops that give rows what {@link KeyCoding#packedKey} does, for keys that are integers and strings. */
final class PackingPasses {
    private PackingPasses() {}

    /** The keys are at these positions of a batch. Rows with a NULL that matches nothing are dropped. */
    static List<Runnable> of(KeyCoding coding, int[] positions, SoughtRows sought) {
        List<Runnable> passes = new ArrayList<>();
        for (int i = 0; i < positions.length; i++) {
            if (!coding.keys().get(i).nullMatches()) {
                passes.add(new DropNulls(sought, positions[i]));
            }
        }
        long[] later = new long[SoughtRows.MOST];
        for (int i = 0; i < positions.length; i++) {
            KeyCoding.Key key = coding.keys().get(i);
            long[] out = i == 0 ? sought.packedKeys : later;
            long ofNull = coding.codeOfNull(key);
            if (key.type().layout() == Layout.BYTES) {
                passes.add(new HashStrings(sought, positions[i], ofNull, out));
            } else {
                passes.add(new TakeIntegers(sought, positions[i], ofNull, out));
            }
            if (coding.span() > 0) {
                passes.add(new AppendDigit(
                        sought, out, key.min(), i == 0 ? 0 : key.domain().max() - key.min() + 1));
            } else if (i > 0) {
                passes.add(new CombineHashes(sought, out));
            }
        }
        return passes;
    }

    private record DropNulls(SoughtRows sought, int position) implements Runnable {
        @Override
        public void run() {
            boolean[] nulls = sought.batch.columns[position].nulls;
            if (nulls == null) {
                return;
            }
            int[] rows = sought.rows;
            int kept = 0;
            for (int i = 0, count = sought.count; i < count; i++) {
                int row = rows[i];
                rows[kept] = row;
                kept += nulls[row] ? 0 : 1;
            }
            sought.count = kept;
        }
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record HashStrings(SoughtRows sought, int position, long ofNull, long[] out) implements Runnable {
        @Override
        public void run() {
            BytesVector strings = (BytesVector) sought.batch.columns[position];
            int[] rows = sought.rows;
            for (int i = 0, count = sought.count; i < count; i++) {
                int row = rows[i];
                out[i] = strings.isNull(row)
                        ? ofNull
                        : KeyPacking.hashBytes(strings.data, strings.starts[row], strings.lengths[row]);
            }
        }
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record TakeIntegers(SoughtRows sought, int position, long ofNull, long[] out) implements Runnable {
        @Override
        public void run() {
            ColumnVector column = sought.batch.columns[position];
            int[] rows = sought.rows;
            for (int i = 0, count = sought.count; i < count; i++) {
                out[i] = column.isNull(rows[i]) ? ofNull : ComparingPasses.integerAt(column, rows[i]);
            }
        }
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record AppendDigit(SoughtRows sought, long[] values, long min, long span) implements Runnable {
        @Override
        public void run() {
            long[] packedKeys = sought.packedKeys;
            for (int i = 0, count = sought.count; i < count; i++) {
                packedKeys[i] = KeyPacking.pack(packedKeys[i], values[i], min, span);
            }
        }
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record CombineHashes(SoughtRows sought, long[] values) implements Runnable {
        @Override
        public void run() {
            long[] packedKeys = sought.packedKeys;
            for (int i = 0, count = sought.count; i < count; i++) {
                packedKeys[i] = KeyPacking.combine(packedKeys[i], values[i]);
            }
        }
    }
}
