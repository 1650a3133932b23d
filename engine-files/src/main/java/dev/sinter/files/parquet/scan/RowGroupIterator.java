package dev.sinter.files.parquet.scan;

import dev.sinter.SinterException;
import dev.sinter.context.RevocableMemory;
import dev.sinter.files.parquet.metadata.Corruption;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One worker's scan. Its position is a row's number and nothing more, so when memory is short it gives up all its pages,
 * waits, and goes on from that row with a new reader.
 */
final class RowGroupIterator implements BatchIterator {
    private final RowGroupSource source;
    private final RevocableMemory memory;
    private @Nullable RowGroupReader reader;
    private RowGroupSource.@Nullable Morsel morsel;
    private boolean opened;
    private long row;
    private long end;

    RowGroupIterator(RowGroupSource source) {
        this.source = source;
        memory = source.context.memory().revocable("a page of a Parquet column", () -> reader = null);
    }

    @Override
    public void open(int index) {
        morsel = source.morsel(index);
        opened = false;
        row = morsel.from();
        end = source.mayPass(morsel.group(), true) ? morsel.to() : row;
    }

    @Override
    public @Nullable ColumnarBatch next() {
        if (row >= end) {
            return null;
        }
        try {
            memory.enter();
            while (true) {
                try {
                    return read();
                } catch (RevocableMemory.Refused shortage) {
                    if (reader != null) {
                        // The consumer may still hold the last batch, whose strings point into the pages.
                        Arrays.fill(reader.batch.columns, null);
                    }
                    memory.startOver();
                }
            }
        } catch (SinterException e) {
            throw e.sqlState().equals("53200")
                    ? Corruption.at(source.columns.footer().file().path().toString(), e)
                    : e;
        } finally {
            memory.leave();
        }
    }

    private @Nullable ColumnarBatch read() {
        RowGroupReader current = reader;
        if (current == null) {
            current = new RowGroupReader(source, memory);
            reader = current;
            opened = false;
        }
        if (!opened) {
            current.open(Objects.requireNonNull(morsel).group());
            opened = true;
        }
        while (row < end) {
            source.context.cancellation().check();
            row += current.read(row, end);
            if (current.batch.size > 0) {
                return current.batch;
            }
        }
        return null;
    }

    @Override
    public void close() {
        memory.close();
    }
}
