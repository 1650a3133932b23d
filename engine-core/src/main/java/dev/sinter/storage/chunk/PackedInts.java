package dev.sinter.storage.chunk;

/** Distances of up to 32 bits from a base. */
final class PackedInts extends PackedIntegers {
    private static final long UNSIGNED = 0xFFFFFFFFL;

    private final int[] distances;
    private final long base;

    PackedInts(long[] values, int count, long base) {
        int[] packed = new int[count];
        for (int i = 0; i < count; i++) {
            packed[i] = (int) (values[i] - base);
        }
        this.distances = packed;
        this.base = base;
    }

    @Override
    public long get(int row) {
        return base + (distances[row] & UNSIGNED);
    }

    @Override
    long retainedBytes() {
        return 4L * distances.length;
    }

    @Override
    void decode(int from, int count, long[] out) {
        int[] in = distances;
        long add = base;
        for (int i = 0; i < count; i++) {
            out[i] = add + (in[from + i] & UNSIGNED);
        }
    }

    @Override
    void decode(int from, int count, int[] out) {
        // The JIT vectorises a loop over one array, but not one between two that might overlap.
        System.arraycopy(distances, from, out, 0, count);
        int add = (int) base;
        for (int i = 0; i < count; i++) {
            out[i] += add;
        }
    }

    @Override
    void gather(int[] selection, int from, int count, long[] out) {
        int[] in = distances;
        long add = base;
        for (int i = 0; i < count; i++) {
            out[i] = add + (in[selection[from + i]] & UNSIGNED);
        }
    }

    @Override
    void gather(int[] selection, int from, int count, int[] out) {
        int[] in = distances;
        int add = (int) base;
        for (int i = 0; i < count; i++) {
            out[i] = add + in[selection[from + i]];
        }
    }

    @Override
    public int refineRange(int[] selection, int count, long low, long high) {
        int[] in = distances;
        int first = (int) (low - base);
        long width = high - low + 1;
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = selection[i];
            int distance = in[row];
            selection[kept & (selection.length - 1)] = row;
            kept += (int) ((((distance - first) & UNSIGNED) - width) >>> 63);
        }
        return kept;
    }

    @Override
    public int selectRange(int from, int count, int[] selection, long low, long high) {
        int[] in = distances;
        int first = (int) (low - base);
        long width = high - low + 1;
        int kept = 0;
        for (int row = from; row < from + count; row++) {
            int distance = in[row];
            selection[kept & (selection.length - 1)] = row;
            kept += (int) ((((distance - first) & UNSIGNED) - width) >>> 63);
        }
        return kept;
    }

    @Override
    public int refineBits(int[] selection, int count, long[] bits, long origin) {
        int[] in = distances;
        int add = (int) (base - origin);
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = selection[i];
            int bit = add + in[row];
            selection[kept & (selection.length - 1)] = row;
            kept += (int) (bits[bit >>> 6] >>> bit) & 1;
        }
        return kept;
    }

    @Override
    public int selectBits(int from, int count, int[] selection, long[] bits, long origin) {
        int[] in = distances;
        int add = (int) (base - origin);
        int kept = 0;
        for (int row = from; row < from + count; row++) {
            int bit = add + in[row];
            selection[kept & (selection.length - 1)] = row;
            kept += (int) (bits[bit >>> 6] >>> bit) & 1;
        }
        return kept;
    }
}
