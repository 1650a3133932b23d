package dev.sinter.files.parquet.decode;

import dev.sinter.files.parquet.metadata.Corruption;
import dev.sinter.files.parquet.metadata.PhysicalType;
import dev.sinter.files.parquet.metadata.SchemaNode;
import dev.sinter.memory.RevocableMemory;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * DELTA_LENGTH_BYTE_ARRAY: all lengths, then all bytes. DELTA_BYTE_ARRAY puts before these the lengths of the prefixes
 * that values share with the one before.
 */
final class DeltaBytesDecoder implements ValueDecoder {
    private final PageInput input;
    private final SchemaNode leaf;
    private final RevocableMemory memory;
    private final @Nullable DeltaDecoder prefixes;
    private final DeltaDecoder suffixes;
    private byte[] previous = new byte[64];
    private int previousLength;

    DeltaBytesDecoder(PageInput input, SchemaNode leaf, boolean sharesPrefixes, RevocableMemory memory) {
        this.input = input;
        this.leaf = leaf;
        this.memory = memory;
        prefixes = sharesPrefixes ? DeltaDecoder.cut(input) : null;
        suffixes = DeltaDecoder.cut(input);
    }

    @Override
    public void read(ColumnVector out, int count) {
        BytesVector bytes = (BytesVector) out;
        long[] lengths = suffixes.next(count);
        if (prefixes == null) {
            for (int i = 0; i < count; i++) {
                int length = (int) lengths[i];
                bytes.set(out.size + i, input.bytes, input.take(length), checked(length));
            }
            return;
        }
        long[] shared = prefixes.next(count);
        ValueDecoder.probe(memory, bytes.usedBytes() + total(shared, lengths, count));
        for (int i = 0; i < count; i++) {
            int prefix = (int) shared[i];
            int suffix = (int) lengths[i];
            int start = input.take(suffix);
            previousLength = prefix + suffix;
            if (previous.length < previousLength) {
                previous = Arrays.copyOf(previous, ColumnVector.grown(previous.length, previousLength));
            }
            System.arraycopy(input.bytes, start, previous, prefix, suffix);
            bytes.set(out.size + i, previous, 0, checked(previousLength));
        }
    }

    /** The bytes of the next values, whose lengths this checks. */
    private long total(long[] shared, long[] lengths, int count) {
        long total = 0;
        long before = previousLength;
        long rest = input.remaining();
        for (int i = 0; i < count; i++) {
            int prefix = (int) shared[i];
            int suffix = (int) lengths[i];
            if (prefix < 0 || prefix > before) {
                throw Corruption.of("a value shares more bytes with the one before than that has");
            }
            rest -= suffix;
            if (suffix < 0 || rest < 0) {
                throw PageInput.cutShort();
            }
            before = (long) prefix + suffix;
            total += before;
        }
        return total;
    }

    private int checked(int length) {
        if (leaf.physical() == PhysicalType.FIXED_LEN_BYTE_ARRAY && length != leaf.width()) {
            throw Corruption.of("a value has " + length + " bytes, and the schema says " + leaf.width());
        }
        return length;
    }
}
