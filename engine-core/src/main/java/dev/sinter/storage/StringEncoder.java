package dev.sinter.storage;

import dev.sinter.storage.chunk.Chunk;
import dev.sinter.storage.chunk.StringChunk;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Hashing;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.ValueLimits;
import dev.sinter.vector.dictionary.DictionaryBuilder;

/**
 * Codes one worker's strings in a dictionary of its own until they prove not to repeat, and then keeps them plain. The
 * choice is a guess from the rows so far; {@link DictionaryMerge} corrects it once the whole column is known.
 */
final class StringEncoder extends ColumnEncoder {
    /** The number of strings between looks at how many were new. */
    private static final int STRETCH = 8192;

    /** A dictionary of this many entries has left the cache, and goes on only if most strings are repeats. */
    private static final int LARGE = 1 << 18;

    private static final int MAX_DICTIONARY_BYTES = Math.min(256 << 20, ValueLimits.VALUE_BYTES);

    final DictionaryBuilder dictionary = new DictionaryBuilder();

    private final LongVector codes = new LongVector(AtomicType.LONG, 0);
    private boolean coding = true;
    private long codedStrings;
    private long stringsAtLastLook;
    private int entriesAtLastLook;
    private long textBytes;

    StringEncoder(DataType type) {
        super(type);
    }

    /** The total length of the strings so far. */
    long textBytes() {
        return textBytes;
    }

    /** Whether the strings that were coded occur twice each, on average. */
    boolean repeats() {
        return 2L * dictionary.size() <= codedStrings;
    }

    @Override
    long append(ColumnVector source, int from, int count) {
        BytesVector strings = (BytesVector) source;
        if (coding) {
            appendCodes(strings, from, count);
            if (stoppedRepeating()) {
                stopCoding();
            }
        } else {
            staged.appendRange(source, from, count);
        }
        long bytes = 0;
        for (int row = from; row < from + count; row++) {
            bytes += strings.lengths[row];
        }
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
    void finish() {
        dictionary.forEachHash(sketch::add);
    }

    @Override
    long retainedBytes() {
        return super.retainedBytes() + codes.retainedBytes() + dictionary.retainedBytes();
    }

    private void appendCodes(BytesVector strings, int from, int count) {
        int at = codes.size;
        codes.ensureCapacity((long) at + count);
        long[] out = codes.values;
        for (int i = 0; i < count; i++) {
            out[at + i] = DictionaryBuilder.key(strings.data, strings.starts[from + i], strings.lengths[from + i]);
        }
        dictionary.prefetch(out, at, count);
        int nulls = 0;
        for (int i = 0; i < count; i++) {
            if (strings.isNull(from + i)) {
                codes.setNull(at + i);
                nulls++;
            } else {
                out[at + i] =
                        dictionary.add(out[at + i], strings.data, strings.starts[from + i], strings.lengths[from + i]);
            }
        }
        codes.size += count;
        codedStrings += count - nulls;
    }

    /** Long strings fill a dictionary before the first look, so one that has had no repeat at all ends early. */
    private boolean stoppedRepeating() {
        if (dictionary.textBytes() > MAX_DICTIONARY_BYTES
                || (dictionary.textBytes() > MAX_DICTIONARY_BYTES / 8 && dictionary.size() == codedStrings)) {
            return true;
        }
        long strings = codedStrings - stringsAtLastLook;
        if (strings < STRETCH) {
            return false;
        }
        long newEntries = (long) dictionary.size() - entriesAtLastLook;
        stringsAtLastLook = codedStrings;
        entriesAtLastLook = dictionary.size();
        return 10 * newEntries > 9 * strings || (dictionary.size() > LARGE && !repeats());
    }

    private void stopCoding() {
        BytesVector plain = (BytesVector) staged;
        int[] offsets = dictionary.offsets();
        LongVector all = (LongVector) unpacked(codes);
        for (int row = 0; row < all.size; row++) {
            if (all.isNull(row)) {
                plain.appendNull();
            } else {
                int code = (int) all.values[row];
                plain.append(dictionary.data(), offsets[code], offsets[code + 1] - offsets[code]);
            }
        }
        codes.clear();
        coding = false;
    }

    private void countStrings(StringChunk chunk) {
        int[] offsets = chunk.offsets;
        for (int row = 0; row < chunk.rows; row++) {
            if (!chunk.isNull(row)) {
                long key = DictionaryBuilder.key(chunk.data, offsets[row], offsets[row + 1] - offsets[row]);
                sketch.add(Hashing.of(key));
            }
        }
    }
}
