package dev.sinter.storage;

import dev.sinter.SinterException;
import dev.sinter.memory.HeapSizes;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.storage.chunk.Chunk;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.DebugFlags;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts one worker's rows into row groups. A group ends with its morsel, since another worker may have the next. */
final class RowGroupSink implements BatchSink {
    /** A finished group, whose codes are still those of the write's own dictionaries. */
    record Sealed(int morsel, RowGroup group) {}

    /** An encoder beyond this size is counted with room for its arrays to double. */
    private static final long LARGE_ENCODER_BYTES = 4 << 20;

    /** Groups of long strings end sooner in a small heap, since each worker stages one. */
    private static final long MAX_TEXT_BYTES =
            Math.min(RowGroup.MAX_TEXT_BYTES, Runtime.getRuntime().maxMemory() / 32);

    /** Fewer rows would be outweighed by what any chunk takes. */
    private static final int MIN_PACKED_ROWS = 512;

    /** A long, in an array that may be twice as long as it has to be. */
    private static final int STAGED_VALUE_BYTES = 2 * Long.BYTES;

    final ColumnEncoder[] encoders;
    final List<Sealed> sealed = new ArrayList<>();

    private final Schema schema;
    private final long maxUnpackedRows;
    private final MemoryBudget.Reservation memory;
    private int currentMorsel;
    private int rows;
    private int packedRows;
    private long textBytes;
    private long sealedBytes;
    private boolean failed;

    /** {@code stagingBytes} is about what the rows of an unfinished group may take before they are packed. */
    RowGroupSink(
            Schema schema,
            @Nullable SharedDictionary[] dictionaries,
            MemoryBudget.Reservation memory,
            long stagingBytes) {
        this.maxUnpackedRows = stagingBytes / STAGED_VALUE_BYTES / Math.max(1, schema.size());
        this.schema = schema;
        this.memory = memory;
        encoders = new ColumnEncoder[schema.size()];
        for (int i = 0; i < encoders.length; i++) {
            DataType type = schema.field(i).type();
            SharedDictionary dictionary = dictionaries[i];
            encoders[i] = dictionary == null ? new ColumnEncoder(type) : new StringEncoder(type, dictionary);
        }
    }

    @Override
    public void accept(int morsel, ColumnarBatch batch) {
        boolean failedBefore = failed;
        failed = true;
        refuseNulls(batch);
        if (morsel != currentMorsel) {
            seal();
            currentMorsel = morsel;
        }
        int from = 0;
        while (from < batch.size) {
            int count = Math.min(Math.min(batch.size - from, ColumnarBatch.ROWS), DebugFlags.MORSEL_ROWS - rows);
            for (int i = 0; i < encoders.length; i++) {
                textBytes += encoders[i].append(batch.columns[i], from, count);
            }
            from += count;
            rows += count;
            if (rows == DebugFlags.MORSEL_ROWS || textBytes >= MAX_TEXT_BYTES) {
                seal();
            } else if (rows - packedRows >= Math.max(maxUnpackedRows, MIN_PACKED_ROWS)) {
                for (ColumnEncoder encoder : encoders) {
                    encoder.pack();
                }
                packedRows = rows;
            }
            reserve();
        }
        failed = failedBefore;
    }

    @Override
    public void finish() {
        seal();
        reserve();
    }

    /** Ends the last group if the worker did not. */
    void close() {
        if (failed) {
            throw SinterException.internal("a write that failed cannot be committed");
        }
        finish();
    }

    void releaseMemory() {
        memory.release();
    }

    private void refuseNulls(ColumnarBatch batch) {
        for (int i = 0; i < encoders.length; i++) {
            Field field = schema.field(i);
            boolean[] nulls = batch.columns[i].nulls;
            if (field.nullable() || nulls == null) {
                continue;
            }
            for (int row = 0; row < batch.size; row++) {
                if (nulls[row]) {
                    throw new SinterException("23502", "The column `" + field.name() + "` does not take NULL")
                            .named("NOT_NULL_ASSERT_VIOLATION");
                }
            }
        }
    }

    private void seal() {
        if (rows == 0) {
            return;
        }
        Chunk[] chunks = new Chunk[encoders.length];
        for (int i = 0; i < chunks.length; i++) {
            chunks[i] = encoders[i].seal();
        }
        RowGroup group = new RowGroup(rows, chunks, textBytes);
        sealed.add(new Sealed(currentMorsel, group));
        sealedBytes += group.retainedBytes();
        rows = 0;
        packedRows = 0;
        textBytes = 0;
    }

    private void reserve() {
        long bytes = sealedBytes;
        for (ColumnEncoder encoder : encoders) {
            long held = HeapSizes.ofArray(encoder.retainedBytes());
            bytes += held + 2 * Math.max(0, held - LARGE_ENCODER_BYTES);
        }
        memory.resize(bytes);
    }
}
