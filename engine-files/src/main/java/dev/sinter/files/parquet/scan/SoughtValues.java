package dev.sinter.files.parquet.scan;

import dev.sinter.files.access.DataFile;
import dev.sinter.files.parquet.column.FileColumns;
import dev.sinter.files.parquet.metadata.ChunkBloomFilter;
import dev.sinter.files.parquet.metadata.ChunkMetadata;
import dev.sinter.files.parquet.metadata.PhysicalType;
import dev.sinter.files.parquet.metadata.RowGroupMetadata;
import dev.sinter.files.parquet.metadata.SchemaNode;
import dev.sinter.table.ScanFilter;
import dev.sinter.types.Field;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The few values that a filter asks for, which a chunk's Bloom filter may show it to lack. */
final class SoughtValues {
    /** Each takes a read of the file. */
    private static final int MOST_VALUES = 16;

    /** A dictionary this small answers as quickly, and exactly. */
    private static final int SMALL_DICTIONARY_BYTES = 16 << 10;

    private final DataFile file;
    private final SchemaNode leaf;
    private final List<byte[]> values;

    private SoughtValues(DataFile file, SchemaNode leaf, List<byte[]> values) {
        this.file = file;
        this.leaf = leaf;
        this.values = values;
    }

    /** Null unless the filter lists its values, and each has one stored form. A floating zero has two. */
    static @Nullable SoughtValues of(ScanFilter filter, FileColumns columns, Field field) {
        SchemaNode leaf = columns.verbatimLeaf(field);
        if (leaf == null) {
            return null;
        }
        List<byte[]> values = null;
        if (leaf.physical() == PhysicalType.INT32 || leaf.physical() == PhysicalType.INT64) {
            values = integers(filter, leaf.width());
        } else if (leaf.physical() == PhysicalType.BYTE_ARRAY
                && filter instanceof ScanFilter.Text text
                && !text.negated()) {
            values = text.predicate().candidates(MOST_VALUES);
        }
        return values == null ? null : new SoughtValues(columns.footer().file(), leaf, values);
    }

    private static @Nullable List<byte[]> integers(ScanFilter filter, int width) {
        KeyRange range = KeyRange.of(filter);
        long[] integers = range.min() == range.max() && !(filter instanceof ScanFilter.Threshold)
                ? new long[] {range.min()}
                : filter instanceof ScanFilter.OnIntegers test && !test.negated()
                        ? test.set().integers()
                        : null;
        if (integers == null || integers.length > MOST_VALUES) {
            return null;
        }
        List<byte[]> values = new ArrayList<>();
        for (long integer : integers) {
            ByteBuffer plain = ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
            values.add(Arrays.copyOf(plain.putLong(integer).array(), width));
        }
        return values;
    }

    boolean mayBeIn(RowGroupMetadata group) {
        ChunkMetadata chunk = group.chunk(leaf);
        boolean listed = chunk.dictionaryBytes() > 0 && chunk.dictionaryBytes() <= SMALL_DICTIONARY_BYTES;
        ChunkBloomFilter bloom = listed || chunk.bloomStart() == 0 ? null : ChunkBloomFilter.of(file, chunk);
        for (int i = 0; bloom != null && i < values.size(); i++) {
            if (bloom.mayHold(values.get(i))) {
                return true;
            }
        }
        return bloom == null;
    }
}
