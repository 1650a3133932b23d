package dev.sinter.files.parquet.scan;

import dev.sinter.files.parquet.column.ColumnReader;
import dev.sinter.files.parquet.metadata.RowGroupMetadata;
import dev.sinter.files.parquet.metadata.SchemaNode;
import dev.sinter.memory.RevocableMemory;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Reads a column of any type and encoding. It decodes all rows of a window of which any is wanted. */
final class GeneralCursor implements ColumnCursor {
    /** Windows of long values are cut to about so many bytes for each row that a full one has. */
    private static final long BYTES_PER_WINDOW_ROW = 1024;

    private final ColumnReader reader;
    private final @Nullable SchemaNode node;
    private final RevocableMemory memory;
    private final int windowRows;
    private final ColumnVector selected;
    private ColumnVector whole;
    private int mostRows;
    private long windowStart;
    private long nextRow;
    private long selectedBytes;

    GeneralCursor(
            ColumnReader reader, @Nullable SchemaNode node, DataType type, int windowRows, RevocableMemory memory) {
        this.reader = reader;
        this.node = node;
        this.windowRows = windowRows;
        this.memory = memory;
        selected = ColumnVector.of(type, 0);
        whole = selected;
    }

    @Override
    public void open(RowGroupMetadata group) {
        reader.open(group);
        windowStart = -1;
        nextRow = 0;
        double bytesPerRow = node == null ? 0 : bytes(node, group) / Math.max(1, group.rows());
        mostRows = (int) Math.max(1, Math.min(windowRows, BYTES_PER_WINDOW_ROW * windowRows / (bytesPerRow + 1)));
    }

    /** A value that is coded in a few bits takes a word or more once it is decoded. */
    private static double bytes(SchemaNode node, RowGroupMetadata group) {
        double bytes = node.isLeaf()
                ? Math.max(
                        (double) group.chunk(node).uncompressedBytes(),
                        8.0 * group.chunk(node).values())
                : 0;
        for (SchemaNode child : node.children()) {
            bytes += bytes(child, group);
        }
        return bytes;
    }

    @Override
    public int available(long row) {
        return mostRows;
    }

    @Override
    public ColumnVector read(RowWindow window) {
        if (windowStart != window.start) {
            reader.skip(window.start - nextRow);
            whole = reader.read(window.rows);
            windowStart = window.start;
            nextRow = window.start + window.rows;
        }
        if (window.isWhole()) {
            return whole;
        }
        selected.clear();
        selected.appendRows(whole, window.selection, 0, window.count);
        memory.grow(selected.retainedBytes() - selectedBytes);
        selectedBytes = selected.retainedBytes();
        return selected;
    }
}
