package dev.sinter.files.parquet.scan;

import dev.sinter.files.format.RowMask;
import dev.sinter.files.parquet.metadata.RowGroupMetadata;
import dev.sinter.files.parquet.metadata.SchemaNode;
import dev.sinter.memory.HeapSizes;
import dev.sinter.memory.RevocableMemory;
import dev.sinter.table.FieldSelection;
import dev.sinter.types.Field;
import dev.sinter.vector.Apart;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.dictionary.Dictionary;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A cursor for each column of a scan. It filters a row group window by window, and decodes the rows that pass. */
final class RowGroupReader {
    /** Each column has arrays as long as a window, so a scan of many columns takes fewer rows at a time. */
    private static final int MOST_VALUES_IN_A_WINDOW = 128 * RowWindow.ROWS;

    private static final int LEAST_WINDOW_ROWS = 64;
    private static final int MOST_BYTES_COPIED = 256 << 10;

    /** The rows of the last window that passed. */
    final ColumnarBatch batch;

    private final RowGroupSource source;
    private final RevocableMemory memory;
    private final int windowRows;
    private final Map<Integer, ColumnCursor> byOrdinal = new HashMap<>();
    private final ColumnCursor[] cursors;
    private final ColumnCursor[] outputs;
    private final @Nullable CodeReader[] codes;
    private final RowFilters filters;
    private final RowWindow window = new RowWindow();
    private final Runnable turning = new Turning();
    private final Runnable filtering;
    private final Runnable decoding = new Decoding();

    private final @Nullable RowMask deleted;

    /** The position in the file of the open group's first row. */
    private long groupStart;

    private long firstRow;

    /** How many rows from that one on are known to fail. */
    private int failing;

    /** Up to this row no cursor has to be asked again. */
    private long clearUntil;

    RowGroupReader(RowGroupSource source, RevocableMemory memory) {
        this.source = source;
        this.memory = memory;
        deleted = source.positions.deleted();
        outputs = new ColumnCursor[source.ordinals.size()];
        int affordable = MOST_VALUES_IN_A_WINDOW / Math.max(1, outputs.length);
        windowRows = Math.min(RowWindow.ROWS, Math.max(LEAST_WINDOW_ROWS, Integer.highestOneBit(affordable)));
        filters = new RowFilters(source.filters, source.statistics, this::cursor, window);
        filtering = filters;
        codes = new CodeReader[outputs.length];
        for (int i = 0; i < outputs.length; i++) {
            outputs[i] = cursor(source.ordinals.get(i));
            Dictionary dictionary = source.coded.get(source.ordinals.get(i));
            codes[i] = dictionary == null ? null : new CodeReader(dictionary, windowRows);
        }
        cursors = byOrdinal.values().toArray(new ColumnCursor[0]);
        batch = new ColumnarBatch(new ColumnVector[outputs.length], 0);
    }

    private ColumnCursor cursor(int ordinal) {
        ColumnCursor cursor = byOrdinal.get(ordinal);
        if (cursor == null && ordinal >= source.table.size()) {
            cursor = new PositionCursor(source.firstRows, source.positions.firstAt(ordinal), windowRows);
            byOrdinal.put(ordinal, cursor);
        } else if (cursor == null) {
            Field field = source.table.field(ordinal);
            SchemaNode leaf = source.columns.verbatimLeaf(field);
            cursor = leaf != null && DirectCursor.reads(leaf)
                    ? new DirectCursor(
                            source.columns.footer(), leaf, field.type(), windowRows, memory, () -> newGeneral(ordinal))
                    : newGeneral(ordinal);
            byOrdinal.put(ordinal, cursor);
        }
        return cursor;
    }

    private ColumnCursor newGeneral(int ordinal) {
        Field field = source.table.field(ordinal);
        FieldSelection wanted = source.fields.getOrDefault(ordinal, FieldSelection.ALL);
        return new GeneralCursor(
                source.columns.reader(field, wanted, memory, source.context.cancellation()),
                source.columns.node(field),
                field.type(),
                windowRows,
                memory);
    }

    void open(RowGroupMetadata group) {
        clearUntil = 0;
        groupStart = source.firstRows[group.index()];
        for (ColumnCursor cursor : cursors) {
            cursor.open(group);
        }
    }

    /** Fills the batch with those that pass of some rows from {@code row} on, and says how many it looked at. */
    int read(long row, long end) {
        batch.size = 0;
        if (row >= clearUntil) {
            firstRow = row;
            Apart.run(turning);
            if (failing > 0) {
                return failing;
            }
        }
        window.moveTo(row, (int) Math.min(windowRows, Math.min(end, clearUntil) - row));
        Apart.run(filtering);
        if (deleted != null && window.count > 0) {
            window.drop(deleted, groupStart);
        }
        if (window.count > 0) {
            Apart.run(decoding);
        }
        return window.rows;
    }

    /** Brings each cursor to the page of a row, unless a filter rules its own out. */
    private final class Turning implements Runnable {
        @Override
        public void run() {
            failing = filters.failing(firstRow);
            if (failing == 0) {
                int rows = Integer.MAX_VALUE;
                for (ColumnCursor cursor : cursors) {
                    rows = Math.min(rows, cursor.available(firstRow));
                }
                clearUntil = firstRow + rows;
            }
        }
    }

    private final class Decoding implements Runnable {
        @Override
        public void run() {
            for (int i = 0; i < outputs.length; i++) {
                CodeReader reader = codes[i];
                batch.columns[i] = reader == null
                        ? outputs[i].read(window)
                        : ((DirectCursor) outputs[i]).readCodes(window, reader);
            }
            batch.size = window.count;
            if (memory.isScarce()) {
                copyStrings();
            }
        }
    }

    /** The heap that the batch keeps in use, even without this reader. */
    long batchBytes() {
        long bytes = 0;
        for (ColumnVector column : batch.columns) {
            bytes += column == null ? 0 : column.retainedBytes();
            if (column instanceof BytesVector strings && strings.usedBytes() == 0) {
                bytes += HeapSizes.ofArray(strings.data.length);
            }
        }
        return bytes;
    }

    /** Strings point into their page. Copies of them let a waiting query have that memory while the batch is in use. */
    private void copyStrings() {
        for (int i = 0; i < outputs.length; i++) {
            if (batch.columns[i] instanceof BytesVector strings && strings.usedBytes() == 0) {
                long bytes = 0;
                for (int row = 0; row < strings.size; row++) {
                    bytes += strings.lengths[row];
                }
                if (bytes <= Math.min(strings.data.length / 4, MOST_BYTES_COPIED)) {
                    BytesVector copy = new BytesVector(strings.type, strings.size);
                    copy.reserveBytes(bytes);
                    copy.appendRange(strings, 0, strings.size);
                    batch.columns[i] = copy;
                }
            }
        }
    }
}
