package dev.sinter.storage;

import dev.sinter.storage.chunk.Chunk;
import dev.sinter.storage.chunk.StringChunk;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Hashing;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.ShortBytes;
import dev.sinter.vector.dictionary.EntryIndex;

/** Codes one worker's strings for as long as the column's {@link SharedDictionary} takes them, and then keeps them plain. */
final class StringEncoder extends ColumnEncoder {
    private final SharedDictionary dictionary;
    private final StringCoder coder;
    private final LongVector codes = new LongVector(AtomicType.LONG, 0);
    private boolean coding = true;
    private long textBytes;

    StringEncoder(DataType type, SharedDictionary dictionary) {
        super(type);
        this.dictionary = dictionary;
        this.coder = new StringCoder(dictionary, sketch);
    }

    /** The total length of the strings so far. */
    long textBytes() {
        return textBytes;
    }

    @Override
    long append(ColumnVector source, int from, int count) {
        BytesVector strings = (BytesVector) source;
        if (coding && !coder.append(strings, from, count, codes)) {
            stopCoding();
        }
        if (!coding) {
            staged.appendRange(source, from, count);
        }
        long bytes = strings.bytesOf(from, count);
        textBytes += bytes;
        return bytes;
    }

    @Override
    Chunk seal() {
        ColumnVector current = coding ? codes : staged;
        Chunk chunk = Chunk.of(unpacked(current));
        current.clear();
        if (chunk instanceof StringChunk plain) {
            countStrings(plain);
        }
        return chunk;
    }

    @Override
    void pack() {
        pack(codes);
    }

    @Override
    long retainedBytes() {
        return super.retainedBytes() + codes.retainedBytes() + coder.retainedBytes();
    }

    private void stopCoding() {
        BytesVector plain = (BytesVector) staged;
        EntryIndex entries = dictionary.index();
        int[] offsets = entries.offsets();
        LongVector all = (LongVector) unpacked(codes);
        for (int row = 0; row < all.size; row++) {
            if (all.isNull(row)) {
                plain.appendNull();
            } else {
                int code = (int) all.values[row];
                plain.append(entries.data(), offsets[code], offsets[code + 1] - offsets[code]);
            }
        }
        codes.release();
        coding = false;
    }

    private void countStrings(StringChunk chunk) {
        int[] offsets = chunk.offsets;
        for (int row = 0; row < chunk.rows; row++) {
            if (!chunk.isNull(row)) {
                long hash = ShortBytes.hash(chunk.data, offsets[row], offsets[row + 1] - offsets[row]);
                sketch.add(Hashing.of(hash));
            }
        }
    }
}
