package dev.sinter.files.parquet.scan;

import dev.sinter.SinterException;
import dev.sinter.files.parquet.metadata.Corruption;
import dev.sinter.memory.RevocableMemory;
import dev.sinter.vector.Apart;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One worker's scan. Its position is a row's number and nothing more, so when memory is short it gives up all its pages,
 * waits, and goes on from that row with a new reader.
 */
final class RowGroupIterator implements BatchIterator {
    private final RowGroupSource source;
    private final RevocableMemory memory;
    private final Runnable screening = new Screening();
    private final Runnable opening = new Opening();
    private @Nullable RowGroupReader reader;
    private RowGroupSource.@Nullable Morsel morsel;
    /** The batch that the consumer has, or last had. */
    private @Nullable ColumnarBatch given;

    private boolean opened;
    private boolean screened;
    private boolean drained;
    private long row;
    private long end;

    RowGroupIterator(RowGroupSource source) {
        this.source = source;
        memory = source.context.memory().revocable("a page of a Parquet column", this::dropReader);
    }

    @Override
    public void open(int index) {
        morsel = source.morsel(index);
        opened = false;
        row = morsel.from();
        end = morsel.to();
        screened = false;
    }

    @Override
    public @Nullable ColumnarBatch next() {
        if (!screened) {
            Apart.run(screening);
        }
        drained = row >= end;
        if (drained) {
            return null;
        }
        memory.enter();
        try {
            if (memory.wasRevoked()) {
                startOver();
            }
            while (true) {
                try {
                    return read();
                } catch (RevocableMemory.Refused shortage) {
                    startOver();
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
        if (reader == null || !opened) {
            Apart.run(opening);
        }
        RowGroupReader current = Objects.requireNonNull(reader);
        while (row < end) {
            source.context.cancellation().check();
            row += current.read(row, end);
            if (current.batch.size > 0) {
                return current.batch;
            }
        }
        drained = true;
        return null;
    }

    private final class Screening implements Runnable {
        @Override
        public void run() {
            screened = true;
            end = morsel != null && source.isWorthReading(morsel.group()) ? end : row;
        }
    }

    private final class Opening implements Runnable {
        @Override
        public void run() {
            RowGroupReader current = reader;
            if (current == null) {
                current = new RowGroupReader(source, memory);
                reader = current;
                given = current.batch;
                opened = false;
            }
            current.open(Objects.requireNonNull(morsel).group());
            opened = true;
        }
    }

    private void startOver() {
        emptyLastBatch();
        memory.startOver();
    }

    /** The consumer is done with it, but may hold on to its vectors, whose strings point into pages. */
    private void emptyLastBatch() {
        if (given != null) {
            for (ColumnVector column : given.columns) {
                if (column != null) {
                    column.release();
                }
            }
            given = null;
        }
    }

    private long dropReader() {
        long handedOut = reader == null ? 0 : reader.batchBytes();
        reader = null;
        return handedOut;
    }

    @Override
    public void close() {
        memory.close();
        if (drained) {
            emptyLastBatch();
        }
    }
}
