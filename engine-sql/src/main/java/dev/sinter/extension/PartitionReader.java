package dev.sinter.extension;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.load.ColumnWriter;
import dev.sinter.text.Names;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One worker's reader of a {@link RowSource}, which turns rows into batches. */
final class PartitionReader implements BatchIterator {
    private final Boundary boundary;
    private final int width;
    private final List<Integer> ordinals;
    private final List<Callable<Stream<?>>> partitions;
    private final Cancellation cancellation;
    private final ColumnarBatch batch;
    private final ColumnWriter[] writers;
    private final String[] labels;
    private @Nullable Stream<?> stream;
    private Iterator<?> rows = Collections.emptyIterator();

    PartitionReader(
            Boundary boundary,
            Schema schema,
            List<Integer> ordinals,
            List<Callable<Stream<?>>> partitions,
            Cancellation cancellation) {
        this.boundary = boundary;
        this.width = schema.size();
        this.ordinals = ordinals;
        this.partitions = partitions;
        this.cancellation = cancellation;
        batch = ColumnarBatch.of(
                ordinals.stream().map(ordinal -> schema.field(ordinal).type()).toList(), ColumnarBatch.ROWS);
        writers = new ColumnWriter[ordinals.size()];
        labels = new String[writers.length];
        for (int i = 0; i < writers.length; i++) {
            Field field = schema.field(ordinals.get(i));
            writers[i] = new ColumnWriter(field, batch.columns[i], boundary.rows()::fields);
            labels[i] = "The column " + Names.quote(field.name());
        }
    }

    @Override
    public void open(int morsel) {
        close();
        Stream<?> opened = boundary.run(partitions.get(morsel));
        stream = opened;
        rows = boundary.run(opened::iterator);
    }

    @Override
    public @Nullable ColumnarBatch next() {
        batch.clear();
        while (batch.size < ColumnarBatch.ROWS) {
            cancellation.check();
            Object row = nextRow();
            if (row == null) {
                close();
                break;
            }
            append((List<?>) boundary.rows().fields(row));
        }
        return batch.size == 0 ? null : batch;
    }

    private @Nullable Object nextRow() {
        try {
            return rows.hasNext() ? Objects.requireNonNull(rows.next(), "a row is null") : null;
        } catch (Throwable thrown) {
            throw boundary.code().failure(thrown);
        }
    }

    private void append(List<?> fields) {
        boolean whole = fields.size() == width;
        if (!whole && fields.size() != writers.length) {
            String wanted = writers.length == width ? "" : writers.length + " columns that were asked for, or all ";
            throw new SinterException(
                    "42802",
                    "A row of " + boundary.code().description() + " has " + fields.size() + " values, but needs the "
                            + wanted + width + " columns");
        }
        for (int i = 0; i < writers.length; i++) {
            boundary.write(fields.get(whole ? ordinals.get(i) : i), writers[i], labels[i]);
        }
        batch.size++;
    }

    @Override
    public void close() {
        Stream<?> open = stream;
        stream = null;
        rows = Collections.emptyIterator();
        if (open != null) {
            try {
                open.close();
            } catch (Throwable thrown) {
                throw boundary.code().failure(thrown);
            }
        }
    }
}
