package dev.sinter.files.parquet.metadata;

import static dev.sinter.files.parquet.metadata.ThriftField.FILE_COLUMN_ORDERS;
import static dev.sinter.files.parquet.metadata.ThriftField.FILE_CREATED_BY;
import static dev.sinter.files.parquet.metadata.ThriftField.FILE_ENCRYPTION_ALGORITHM;
import static dev.sinter.files.parquet.metadata.ThriftField.FILE_KEY_VALUE_METADATA;
import static dev.sinter.files.parquet.metadata.ThriftField.FILE_NUM_ROWS;
import static dev.sinter.files.parquet.metadata.ThriftField.FILE_ROW_GROUPS;
import static dev.sinter.files.parquet.metadata.ThriftField.FILE_SCHEMA;
import static dev.sinter.files.parquet.metadata.ThriftField.GROUP_COLUMNS;
import static dev.sinter.files.parquet.metadata.ThriftField.GROUP_NUM_ROWS;
import static dev.sinter.files.parquet.metadata.ThriftField.PROPERTY_KEY;
import static dev.sinter.files.parquet.metadata.ThriftField.PROPERTY_VALUE;

import dev.sinter.SinterException;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.parquet.metadata.ThriftField.Struct;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * The metadata at the end of a file.
 *
 * @param rows the sum over the row groups, since some writers count too few in the footer's own total
 * @param columnOrders a ColumnOrder for each leaf, or none; without it a chunk's min_value and max_value mean nothing
 * @param chunkStarts where each chunk with values starts, in rising order, and then where the footer does
 * @param checksum the CRC-32 of the footer's bytes
 */
@SuppressWarnings("ArrayRecordComponent")
public record Footer(
        DataFile file,
        SchemaNode root,
        List<SchemaNode> leaves,
        List<RowGroupMetadata> rowGroups,
        long rows,
        Map<String, String> properties,
        String createdBy,
        List<ThriftStruct> columnOrders,
        long[] chunkStarts,
        long checksum) {
    /** The longest footer that is read. Parsed, it takes about three times as much of the heap. */
    private static final long MAX_BYTES =
            Math.min(100 << 20, Runtime.getRuntime().maxMemory() / 12);

    private static final int MAGIC = 0x31524150;
    private static final int ENCRYPTED_MAGIC = 0x45524150;
    private static final int TAIL_BYTES = 8;
    private static final int FIRST_READ_BYTES = 32 << 10;

    public static Footer read(DataFile file) {
        return read(file, null);
    }

    /**
     * Gives a known footer, without parsing it again, if the file still has it. A file can be replaced by another of the
     * same size and time, so the bytes are read in any case.
     */
    static Footer read(DataFile file, @Nullable Footer known) {
        try {
            return load(file, known != null && known.file.equals(file) ? known : null);
        } catch (SinterException e) {
            throw Corruption.at(file.path().toString(), e);
        }
    }

    /** About how much of the heap it takes. */
    long heapBytes() {
        return 1024 + 256L * leaves.size() * (rowGroups.size() + 1) + file.size() - chunkStarts[chunkStarts.length - 1];
    }

    /** Words for an error's place. Row groups are counted from 0, as tools that show footers count them. */
    public String place(RowGroupMetadata group, SchemaNode column) {
        return file.path() + ", row group " + group.index() + ", column `" + column.path() + "`";
    }

    /** Whether the statistics say that a leaf has no value at all. */
    public boolean countsOnlyNulls(SchemaNode leaf) {
        for (RowGroupMetadata group : rowGroups) {
            ChunkMetadata chunk = group.chunk(leaf);
            if (group.rows() > 0 && chunk.statistics().nulls() != chunk.values()) {
                return false;
            }
        }
        return true;
    }

    /** Where a chunk's pages must have ended. Writers miscount a chunk's bytes, so this is where the next one starts. */
    public long endOf(ChunkMetadata chunk) {
        int last = chunkStarts.length - 1;
        int index = Arrays.binarySearch(chunkStarts, 0, last, chunk.start());
        if (chunk.start() < Integer.BYTES || chunk.start() >= chunkStarts[last]) {
            throw Corruption.of("the chunk starts at byte " + chunk.start() + ", which is outside the file's data");
        }
        if (chunkStarts[index + 1] == chunk.start() || (index > 0 && chunkStarts[index - 1] == chunk.start())) {
            throw Corruption.of("two chunks start at byte " + chunk.start());
        }
        return Math.min(chunkStarts[index + 1], chunkStarts[last]);
    }

    private static Footer load(DataFile file, @Nullable Footer known) {
        long size = file.size();
        if (size < Integer.BYTES + TAIL_BYTES) {
            throw Corruption.of("it has " + size + " bytes, too few for a Parquet file");
        }
        byte[] tail = new byte[(int) Math.min(size, FIRST_READ_BYTES)];
        file.read(size - tail.length, tail, 0, tail.length);
        ByteBuffer words = ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN);
        int magic = words.getInt(tail.length - Integer.BYTES);
        if (magic == ENCRYPTED_MAGIC) {
            throw SinterException.unsupported("encrypted Parquet files");
        }
        if (magic != MAGIC) {
            throw Corruption.of("it does not end in PAR1, so it is truncated or is not a Parquet file");
        }
        int end = tail.length - TAIL_BYTES;
        int length = words.getInt(end);
        if (length <= 0 || length > size - TAIL_BYTES - Integer.BYTES) {
            throw Corruption.of("the footer's length of " + length + " bytes does not fit the file");
        }
        if (length <= end) {
            return parse(file, tail, end - length, end, known);
        }
        if (length > MAX_BYTES) {
            throw new SinterException("54000", "the footer is longer than the limit of " + MAX_BYTES + " bytes");
        }
        byte[] whole = new byte[length];
        file.read(size - TAIL_BYTES - length, whole, 0, length);
        return parse(file, whole, 0, length, known);
    }

    private static Footer parse(DataFile file, byte[] bytes, int start, int end, @Nullable Footer known) {
        CRC32 checksum = new CRC32();
        checksum.update(bytes, start, end - start);
        if (known != null && known.checksum == checksum.getValue()) {
            return known;
        }
        ThriftReader reader = new ThriftReader(bytes, start, end);
        ThriftStruct metadata = reader.read(Struct.FILE);
        // Only a signature or padding may follow. Anything else is fields that were cut off, such as the calendar's.
        if (!metadata.has(FILE_ENCRYPTION_ALGORITHM) && !Corruption.isPadding(bytes, reader.position(), end)) {
            throw Corruption.of("the footer's fields end " + (end - reader.position()) + " bytes before it does");
        }
        List<SchemaNode> leaves = new ArrayList<>();
        SchemaNode root = SchemaNode.root(metadata.list(FILE_SCHEMA, ThriftStruct.class), leaves);
        List<RowGroupMetadata> groups = new ArrayList<>();
        long rows = 0;
        for (ThriftStruct group : metadata.list(FILE_ROW_GROUPS, ThriftStruct.class)) {
            List<ChunkMetadata> chunks = group.list(GROUP_COLUMNS, ChunkMetadata.class);
            String name = "row group " + groups.size();
            if (chunks.size() != leaves.size()) {
                throw Corruption.of(name + " has " + chunks.size() + " columns, and the schema " + leaves.size());
            }
            long count = group.count(GROUP_NUM_ROWS, Long.MAX_VALUE - rows, "the number of rows in " + name);
            rows += count;
            groups.add(new RowGroupMetadata(groups.size(), count, chunks));
            checkRows(name, count, chunks, leaves);
        }
        long counted = metadata.number(FILE_NUM_ROWS, 0);
        if (counted > rows) {
            throw Corruption.of("the footer counts " + counted + " rows, but its row groups have " + rows);
        }
        if (!groups.isEmpty()) {
            checkNames(groups.get(0), root, 0);
        }
        Map<String, String> properties = new HashMap<>();
        for (ThriftStruct property : metadata.list(FILE_KEY_VALUE_METADATA, ThriftStruct.class)) {
            properties.put(property.text(PROPERTY_KEY), property.text(PROPERTY_VALUE));
        }
        return new Footer(
                file,
                root,
                leaves,
                groups,
                rows,
                properties,
                metadata.text(FILE_CREATED_BY),
                metadata.list(FILE_COLUMN_ORDERS, ThriftStruct.class),
                chunkStarts(groups, leaves.size(), file.size() - TAIL_BYTES - (end - start)),
                checksum.getValue());
    }

    /** A count of rows reads no column, so the chunks must bear the number out here. */
    private static void checkRows(String group, long rows, List<ChunkMetadata> chunks, List<SchemaNode> leaves) {
        for (SchemaNode leaf : leaves) {
            ChunkMetadata chunk = chunks.get(leaf.leaf());
            long values = chunk.unsupported() == null ? chunk.values() : rows;
            if (values < rows || (values > rows && (leaf.repetitionLevel() == 0 || rows == 0))) {
                throw Corruption.of(group + " has " + rows + " rows, but its column `" + leaf.path() + "` has " + values
                        + " values");
            }
        }
    }

    /** A column whose name is damaged would be read as one that the file lacks, and so as NULLs. */
    private static void checkNames(RowGroupMetadata group, SchemaNode node, int depth) {
        // Some writers leave the wrappers of lists out of a chunk's path.
        if (node.isLeaf()
                && group.chunk(node).pathLength() == depth
                && group.chunk(node).pathHash() != ChunkMetadata.hashOf(node.path())) {
            throw Corruption.of("the column `" + node.path() + "` has another name in its chunks");
        }
        for (SchemaNode child : node.children()) {
            checkNames(group, child, depth + 1);
        }
    }

    private static long[] chunkStarts(List<RowGroupMetadata> groups, int leaves, long footerStart) {
        long[] starts = new long[groups.size() * leaves + 1];
        int count = 0;
        for (RowGroupMetadata group : groups) {
            for (ChunkMetadata chunk : group.chunks()) {
                if (chunk.values() > 0) {
                    starts[count++] = chunk.start();
                }
            }
        }
        Arrays.sort(starts, 0, count);
        starts[count] = footerStart;
        return Arrays.copyOf(starts, count + 1);
    }
}
