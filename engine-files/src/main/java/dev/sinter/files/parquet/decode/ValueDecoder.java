package dev.sinter.files.parquet.decode;

import dev.sinter.files.parquet.metadata.Corruption;
import dev.sinter.files.parquet.metadata.PageEncoding;
import dev.sinter.files.parquet.metadata.PhysicalType;
import dev.sinter.files.parquet.metadata.SchemaNode;
import dev.sinter.files.parquet.page.PageReader;
import dev.sinter.memory.HeapSizes;
import dev.sinter.memory.RevocableMemory;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** The values of one page, without its NULLs. */
public interface ValueDecoder {
    /** The most values that one call may ask for. */
    int STEP = 1024;

    /** Writes the next values after the vector's rows, for which it has room. The caller then counts them in. */
    void read(ColumnVector out, int count);

    /** The type of the vector that a leaf's values are decoded into. */
    static DataType storedType(SchemaNode leaf) {
        return switch (leaf.physical()) {
            case BOOLEAN -> AtomicType.BOOLEAN;
            case INT32 -> AtomicType.INT;
            case INT64 -> AtomicType.LONG;
            case FLOAT -> AtomicType.FLOAT;
            case DOUBLE -> AtomicType.DOUBLE;
            default -> AtomicType.BINARY;
        };
    }

    /** The entries of a dictionary page that is loaded. */
    static ColumnVector dictionary(PageReader page, SchemaNode leaf, RevocableMemory memory) {
        int count = page.valueCount;
        int length = page.valuesEnd - page.valuesStart;
        long bits = leaf.physical() == PhysicalType.BYTE_ARRAY ? Integer.SIZE : Math.max(1, 8L * leaf.width());
        if (count > 8L * length / bits + 1) {
            throw Corruption.of("a dictionary of " + length + " bytes cannot have " + count + " entries");
        }
        probe(memory, HeapSizes.ofArray(length) + 2 * HeapSizes.ofArray(4L * count));
        ColumnVector entries = ColumnVector.of(storedType(leaf), count);
        if (entries instanceof BytesVector bytes) {
            bytes.reserveBytes(length);
        }
        new PlainDecoder(new PageInput(page.data, page.valuesStart, page.valuesEnd), leaf).read(entries, count);
        entries.size = count;
        return entries;
    }

    /** Makes room for bytes that are about to be allocated, and are counted afterwards. */
    static void probe(RevocableMemory memory, long bytes) {
        memory.grow(bytes);
        memory.grow(-bytes);
    }

    /** The decoder of a data page that is loaded and has at least one value. */
    static ValueDecoder of(
            PageReader page, SchemaNode leaf, @Nullable ColumnVector dictionary, RevocableMemory memory) {
        PageInput input = new PageInput(page.data, page.valuesStart, page.valuesEnd);
        PhysicalType type = leaf.physical();
        PageEncoding encoding = page.encoding;
        boolean isBytes = type == PhysicalType.BYTE_ARRAY || type == PhysicalType.FIXED_LEN_BYTE_ARRAY;
        if (encoding == PageEncoding.PLAIN) {
            return new PlainDecoder(input, leaf);
        } else if (encoding.usesDictionary()) {
            if (dictionary == null) {
                throw Corruption.of("a page refers to a dictionary that the chunk does not have");
            }
            return new DictionaryDecoder(input, dictionary, memory);
        } else if (encoding == PageEncoding.RLE && type == PhysicalType.BOOLEAN) {
            return new BooleanRunDecoder(input);
        } else if (encoding == PageEncoding.DELTA_BINARY_PACKED
                && (type == PhysicalType.INT32 || type == PhysicalType.INT64)) {
            return new DeltaDecoder(input);
        } else if ((encoding == PageEncoding.DELTA_LENGTH_BYTE_ARRAY || encoding == PageEncoding.DELTA_BYTE_ARRAY)
                && isBytes) {
            return new DeltaBytesDecoder(input, leaf, encoding == PageEncoding.DELTA_BYTE_ARRAY, memory);
        } else if (encoding == PageEncoding.BYTE_STREAM_SPLIT && leaf.width() > 0) {
            return new StreamSplitDecoder(input, leaf);
        }
        throw Corruption.of("values of the type " + type + " cannot have the encoding " + encoding);
    }
}
