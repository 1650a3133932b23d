package dev.sinter.vector;

import dev.sinter.types.DataType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Strings or binary values, each a range of one array. The array is the vector's own, or borrowed from storage. */
public final class BytesVector extends ColumnVector {
    private static final int[] NO_CODES = {};

    public byte[] data = Value.NO_BYTES;
    public int[] starts;
    public int[] lengths;

    private byte[] own = Value.NO_BYTES;
    private int used;
    private @Nullable Codebook codebook;
    private int[] codes = NO_CODES;

    public BytesVector(DataType type, int capacity) {
        super(type);
        starts = new int[capacity];
        lengths = new int[capacity];
    }

    /**
     * Makes an empty vector a view of another's bytes; the caller then fills {@link #starts} and {@link #lengths}. A
     * view takes no appends until it is cleared.
     */
    public void borrow(byte[] bytes) {
        data = bytes;
        codebook = null;
    }

    /** Says that the rows of this view, which has been filled, are these entries of a dictionary. The array is not copied. */
    public void setCodes(Codebook source, int[] ofEachRow) {
        codebook = source;
        codes = ofEachRow;
    }

    /**
     * The dictionary that the rows were taken from, or null if that is not known. The strings can be read as usual either
     * way. Only a view has one, and only until it is cleared or borrows again; a copy of its rows has none.
     */
    public @Nullable Codebook codebook() {
        return codebook;
    }

    /** While there is a {@link #codebook()}: each row's code. The array is the producer's, and must not be changed or kept. */
    public int[] codes() {
        return codes;
    }

    /** Copies a value in. Rows may be set in any order, each once. */
    public void set(int row, byte[] bytes, int offset, int length) {
        reserveBytes(length);
        ShortBytes.append(bytes, offset, own, used, length);
        starts[row] = used;
        lengths[row] = length;
        used += length;
    }

    public void append(byte[] bytes, int offset, int length) {
        ensureCapacity(size + 1L);
        set(size++, bytes, offset, length);
    }

    /** Makes room for this many more bytes. */
    public void reserveBytes(long count) {
        if (count > own.length - used) {
            own = Arrays.copyOf(own, nextLength(own.length, used + count, 1));
            data = own;
        }
    }

    /** Takes this many more bytes of {@link #data} for the caller to fill, and returns where they start. */
    public int takeBytes(long count) {
        reserveBytes(count);
        used += (int) count;
        return used - (int) count;
    }

    /** The bytes that have been copied in. */
    public int usedBytes() {
        return used;
    }

    @Override
    public void clear() {
        super.clear();
        used = 0;
        data = own;
        codebook = null;
    }

    @Override
    public void release() {
        own = Value.NO_BYTES;
        codes = NO_CODES;
        super.release();
    }

    @Override
    public int capacity() {
        return starts.length;
    }

    @Override
    public long retainedBytes() {
        return own.length + 8L * starts.length + nullBytes();
    }

    @Override
    public int compare(int row, ColumnVector other, int otherRow) {
        BytesVector that = (BytesVector) other;
        return Ordering.compare(
                data, starts[row], lengths[row], that.data, that.starts[otherRow], that.lengths[otherRow]);
    }

    @Override
    public long hash(int row) {
        return Hashing.of(data, starts[row], lengths[row]);
    }

    @Override
    void resize(int capacity) {
        starts = Arrays.copyOf(starts, capacity);
        lengths = Arrays.copyOf(lengths, capacity);
    }

    @Override
    void blank(int row) {
        starts[row] = 0;
        lengths[row] = 0;
    }

    @Override
    void get(int row, Value out) {
        out.setBytes(data, starts[row], lengths[row]);
    }

    @Override
    void put(int row, Value value) {
        set(row, value.bytes, value.offset, value.length);
    }

    @Override
    void copyRange(ColumnVector source, int from, int count) {
        BytesVector that = (BytesVector) source;
        System.arraycopy(that.lengths, from, lengths, size, count);
        int at = layOut(count);
        int first = from;
        while (first < from + count && that.lengths[first] == 0) {
            first++;
        }
        if (first == from + count) {
            return;
        }
        if (liesAlike(that, from, count, that.starts[first] - at)) {
            System.arraycopy(that.data, that.starts[first], own, at, used - at);
        } else {
            copyEach(that, from, count);
        }
    }

    @Override
    void copyRows(ColumnVector source, int[] rows, int from, int count) {
        BytesVector that = (BytesVector) source;
        gather(that.lengths, rows, from, count, lengths, size);
        layOut(count);
        copyEach(that, rows, from, count);
    }

    /** The number of bytes in some adjacent rows. */
    public long bytesOf(int from, int count) {
        long total = 0;
        for (int row = from; row < from + count; row++) {
            total += lengths[row];
        }
        return total;
    }

    private static void gather(int[] in, int[] rows, int from, int count, int[] out, int at) {
        for (int i = 0; i < count; i++) {
            out[at + i] = in[rows[from + i]];
        }
    }

    /** Places end to end the next rows, whose lengths are set, and returns where the first starts. */
    private int layOut(int count) {
        int first = takeBytes(bytesOf(size, count));
        int next = first;
        for (int row = size; row < size + count; row++) {
            starts[row] = next;
            next += lengths[row];
        }
        return first;
    }

    /** Whether the source has the bytes of each of the next rows at this distance from where they go. */
    private boolean liesAlike(BytesVector source, int from, int count, int distance) {
        int differences = 0;
        for (int i = 0; i < count; i++) {
            differences |= (source.starts[from + i] - starts[size + i] - distance) & (-lengths[size + i] >> 31);
        }
        return differences == 0;
    }

    private void copyEach(BytesVector source, int from, int count) {
        for (int i = 0; i < count; i++) {
            ShortBytes.append(source.data, source.starts[from + i], own, starts[size + i], lengths[size + i]);
        }
    }

    private void copyEach(BytesVector source, int[] rows, int from, int count) {
        for (int i = 0; i < count; i++) {
            ShortBytes.append(source.data, source.starts[rows[from + i]], own, starts[size + i], lengths[size + i]);
        }
    }

    @Override
    public long contentBytes() {
        return super.contentBytes() + used;
    }
}
