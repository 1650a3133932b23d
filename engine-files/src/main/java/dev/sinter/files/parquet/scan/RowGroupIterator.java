package dev.sinter.files.parquet.scan;

import dev.sinter.context.MemoryBudget;
import dev.sinter.files.parquet.metadata.SchemaNode;
import dev.sinter.storage.Dictionary;
import dev.sinter.types.Field;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One worker's scan: it filters a row group window by window, and decodes the rows that pass. */
final class RowGroupIterator implements BatchIterator {
    private final RowGroupSource source;
    private final MemoryBudget.Reservation memory;
    private final Map<Integer, ColumnCursor> byOrdinal = new HashMap<>();
    private final List<GeneralCursor> general = new ArrayList<>();
    private final ColumnCursor[] cursors;
    private final ColumnCursor[] outputs;
    private final @Nullable CodeReader[] codes;
    private final RowFilters filters;
    private final Window window = new Window();
    private final ColumnarBatch batch;

    private long row;
    private long end;

    RowGroupIterator(RowGroupSource source) {
        this.source = source;
        memory = source.context.memory().reservation("a page of a Parquet column");
        filters = new RowFilters(source.filters, this::cursor);
        outputs = new ColumnCursor[source.ordinals.size()];
        codes = new CodeReader[outputs.length];
        for (int i = 0; i < outputs.length; i++) {
            outputs[i] = cursor(source.ordinals.get(i));
            Dictionary dictionary = source.coded.get(source.ordinals.get(i));
            codes[i] = dictionary == null ? null : new CodeReader(dictionary);
        }
        cursors = byOrdinal.values().toArray(new ColumnCursor[0]);
        batch = new ColumnarBatch(new ColumnVector[outputs.length], 0);
    }

    private ColumnCursor cursor(int ordinal) {
        ColumnCursor cursor = byOrdinal.get(ordinal);
        if (cursor == null) {
            Field field = source.table.field(ordinal);
            SchemaNode leaf = source.columns.verbatimLeaf(field);
            cursor = leaf != null && DirectCursor.reads(leaf)
                    ? new DirectCursor(source.columns.footer(), leaf, field.type(), memory, () -> newGeneral(field))
                    : newGeneral(field);
            byOrdinal.put(ordinal, cursor);
        }
        return cursor;
    }

    private ColumnCursor newGeneral(Field field) {
        GeneralCursor cursor = new GeneralCursor(source.columns, field, source.context);
        general.add(cursor);
        return cursor;
    }

    @Override
    public void open(int index) {
        RowGroupSource.Morsel morsel = source.morsel(index);
        row = morsel.from();
        end = source.mayPass(morsel.group(), true) ? morsel.to() : row;
        for (ColumnCursor cursor : cursors) {
            cursor.open(morsel.group());
        }
    }

    @Override
    public @Nullable ColumnarBatch next() {
        while (row < end) {
            source.context.cancellation().check();
            int failing = filters.failing(row);
            if (failing > 0) {
                row += failing;
                continue;
            }
            int rows = (int) Math.min(Window.ROWS, end - row);
            for (ColumnCursor cursor : cursors) {
                rows = Math.min(rows, cursor.available(row));
            }
            window.moveTo(row, rows);
            row += rows;
            filters.apply(window);
            if (window.count > 0) {
                for (int i = 0; i < outputs.length; i++) {
                    CodeReader reader = codes[i];
                    batch.columns[i] = reader == null
                            ? outputs[i].read(window)
                            : ((DirectCursor) outputs[i]).readCodes(window, reader);
                }
                batch.size = window.count;
                return batch;
            }
        }
        return null;
    }

    @Override
    public void close() {
        memory.release();
        for (GeneralCursor cursor : general) {
            cursor.close();
        }
    }
}
