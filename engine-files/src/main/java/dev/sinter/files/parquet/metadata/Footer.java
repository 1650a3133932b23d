package dev.sinter.files.parquet.metadata;

import dev.sinter.SinterException;
import dev.sinter.files.access.DataFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The metadata at the end of a file.
 *
 * @param rows the sum over the row groups, since some writers get the footer's own total wrong
 * @param columnOrders a ColumnOrder for each leaf, or none; without it a chunk's min_value and max_value mean nothing
 */
public record Footer(
        DataFile file,
        SchemaNode root,
        List<SchemaNode> leaves,
        List<RowGroupMetadata> rowGroups,
        long rows,
        Map<String, String> properties,
        String createdBy,
        List<ThriftStruct> columnOrders) {
    /** The longest footer that is read. */
    public static final int MAX_BYTES = 100 << 20;

    private static final int MAGIC = 0x31524150;
    private static final int ENCRYPTED_MAGIC = 0x45524150;
    private static final int TAIL_BYTES = 8;
    private static final int FIRST_READ_BYTES = 32 << 10;

    public static Footer read(DataFile file) {
        try {
            return parse(file, metadata(file));
        } catch (SinterException e) {
            throw Corruption.at(file.path().toString(), e);
        }
    }

    /** Words for an error's place. Row groups are counted from 0, as tools that show footers count them. */
    public String place(RowGroupMetadata group, SchemaNode column) {
        return file.path() + ", row group " + group.index() + ", column `" + column.path() + "`";
    }

    private static ThriftStruct metadata(DataFile file) {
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
            return new ThriftReader(tail, end - length, end).read();
        }
        if (length > MAX_BYTES) {
            throw new SinterException("54000", "the footer is longer than the limit of " + MAX_BYTES + " bytes");
        }
        byte[] whole = new byte[length];
        file.read(size - TAIL_BYTES - length, whole, 0, length);
        return new ThriftReader(whole, 0, length).read();
    }

    private static Footer parse(DataFile file, ThriftStruct metadata) {
        List<SchemaNode> leaves = new ArrayList<>();
        SchemaNode root = SchemaNode.root(metadata.list(2, ThriftStruct.class), leaves);
        List<RowGroupMetadata> groups = new ArrayList<>();
        long rows = 0;
        for (ThriftStruct group : metadata.list(4, ThriftStruct.class)) {
            List<ChunkMetadata> chunks = new ArrayList<>(leaves.size());
            for (ThriftStruct chunk : group.list(1, ThriftStruct.class)) {
                chunks.add(new ChunkMetadata(chunk));
            }
            String name = "row group " + groups.size();
            if (chunks.size() != leaves.size()) {
                throw Corruption.of(name + " has " + chunks.size() + " columns, and the schema " + leaves.size());
            }
            long count = group.count(3, Long.MAX_VALUE - rows, "the number of rows in " + name);
            rows += count;
            groups.add(new RowGroupMetadata(groups.size(), count, chunks));
            checkRows(name, count, chunks, leaves);
        }
        if (groups.isEmpty() && metadata.number(3, 0) != 0) {
            throw Corruption.of("the footer counts " + metadata.number(3, 0) + " rows, but has no row groups");
        }
        Map<String, String> properties = new HashMap<>();
        for (ThriftStruct property : metadata.list(5, ThriftStruct.class)) {
            properties.put(property.text(1), property.text(2));
        }
        return new Footer(
                file, root, leaves, groups, rows, properties, metadata.text(6), metadata.list(7, ThriftStruct.class));
    }

    /** A count of rows reads no column, so the chunks must bear the number out here. */
    private static void checkRows(String group, long rows, List<ChunkMetadata> chunks, List<SchemaNode> leaves) {
        for (SchemaNode leaf : leaves) {
            long values = chunks.get(leaf.leaf()).details().number(5, rows);
            if (values < rows || (values > rows && leaf.repetitionLevel() == 0)) {
                throw Corruption.of(group + " has " + rows + " rows, but its column `" + leaf.path() + "` has " + values
                        + " values");
            }
        }
    }
}
