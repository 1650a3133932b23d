package dev.sinter.connect.request;

import com.google.protobuf.UnsafeByteOperations;
import dev.sinter.DataFrame;
import dev.sinter.Internals;
import dev.sinter.SinterException;
import dev.sinter.connect.arrow.ArrowWriter;
import dev.sinter.connect.client.ClientSession;
import dev.sinter.connect.proto.ExecutePlanRequest;
import dev.sinter.connect.proto.ExecutePlanResponse;
import dev.sinter.connect.proto.ExecutePlanResponse.ArrowBatch;
import dev.sinter.connect.proto.ResultChunkingOptions;
import dev.sinter.connect.types.ProtoTypes;
import dev.sinter.context.Cancellation;
import dev.sinter.memory.MemoryTracker;
import dev.sinter.result.RowCursor;
import dev.sinter.types.StructType;
import dev.sinter.vector.ColumnarBatch;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Sends a query's schema, and then its rows as Arrow batches. */
final class ResultStream {
    /** Large enough to repay a message, and small enough for a client to work on one while the next is made. */
    private static final int BATCH_BYTES = 1 << 20;

    private static final int BATCH_ROWS = 1 << 16;

    /** Rows are not kept waiting for others any longer than this, once the query has more. The first do not wait for that. */
    private static final long PATIENCE_NANOS = 100_000_000;

    private static final int MIN_CHUNK_BYTES = 1 << 10;
    private static final int MAX_CHUNK_BYTES = 16 << 20;

    private final ArrowWriter writer;
    private final Responses responses;

    /** Zero if the client cannot join chunks. */
    private final int chunkBytes;

    private @Nullable SinterException firstFailure;
    private boolean closed;
    private long rowsSent;
    private long lastSent = System.nanoTime();

    private ResultStream(ArrowWriter writer, int chunkBytes, Responses responses) {
        this.writer = writer;
        this.chunkBytes = chunkBytes;
        this.responses = responses;
    }

    /** Returns after the last batch. There is always one, since clients take the columns from it. */
    static void send(
            ClientSession client,
            DataFrame rows,
            ExecutePlanRequest request,
            Cancellation cancellation,
            Responses responses) {
        // Closing a cursor cancels its query, which must not end the rest of the operation.
        Cancellation query = new Cancellation();
        query.belongTo(cancellation);
        try (RowCursor cursor = Internals.open(rows, query)) {
            send(client, rows.schema(), cursor, request, responses);
        }
    }

    /** For a query that has begun to run. */
    static void send(
            ClientSession client,
            StructType schema,
            RowCursor cursor,
            ExecutePlanRequest request,
            Responses responses) {
        ResultStream stream = new ResultStream(ArrowWriter.of(schema, client.state()), chunkBytes(request), responses);
        // A query may find a few rows at once, and then none for minutes.
        CompletableFuture<Boolean> timer = new CompletableFuture<>();
        CompletableFuture<?> unused = timer.completeOnTimeout(true, PATIENCE_NANOS, TimeUnit.NANOSECONDS)
                .thenAccept(late -> {
                    if (late) {
                        ForkJoinPool.commonPool().execute(stream::flushFirst);
                    }
                });
        try {
            while (cursor.nextBatch()) {
                stream.add(cursor.batch());
            }
            stream.finish();
        } catch (RuntimeException | OutOfMemoryError e) {
            throw cursor.fail(e);
        } finally {
            timer.complete(false);
            stream.close();
        }
    }

    private static int chunkBytes(ExecutePlanRequest request) {
        for (ExecutePlanRequest.RequestOption option : request.getRequestOptionsList()) {
            ResultChunkingOptions chunking = option.getResultChunkingOptions();
            if (chunking.getAllowArrowBatchChunking()) {
                long preferred = chunking.getPreferredArrowChunkSize();
                return preferred < MIN_CHUNK_BYTES ? MAX_CHUNK_BYTES : (int) Math.min(preferred, MAX_CHUNK_BYTES);
            }
        }
        return 0;
    }

    private synchronized void add(ColumnarBatch batch) {
        checkFirst();
        for (int from = 0; from < batch.size; ) {
            int count = Math.min(batch.size - from, BATCH_ROWS - writer.rows());
            long bytes = batch.weigh(from, count);
            while (count > 1 && bytes > BATCH_BYTES) {
                count /= 2;
                bytes = batch.weigh(from, count);
            }
            if (bytes > BATCH_BYTES) {
                sendLargeRow(batch, from, bytes);
            } else {
                writer.append(batch, from, count);
            }
            from += count;
            if (writer.rows() == BATCH_ROWS || writer.bytes() >= BATCH_BYTES) {
                flush();
            }
        }
        if (writer.rows() > 0 && System.nanoTime() - lastSent > PATIENCE_NANOS) {
            flush();
        }
    }

    /** It is copied twice, to the writer's buffers and to the message. */
    private void sendLargeRow(ColumnarBatch batch, int row, long bytes) {
        try (MemoryTracker memory = new MemoryTracker("a row of the result", Long.MAX_VALUE)) {
            memory.add(2 * bytes);
            writer.append(batch, row, 1);
            flush();
        }
    }

    /** Runs on the timer's behalf, while the query's thread is waiting for more rows. */
    private synchronized void flushFirst() {
        if (!closed && rowsSent == 0 && writer.rows() > 0) {
            try {
                flush();
            } catch (RuntimeException | OutOfMemoryError e) {
                firstFailure = SinterException.from(e);
            }
        }
    }

    private void checkFirst() {
        if (firstFailure != null) {
            throw firstFailure;
        }
    }

    private synchronized void finish() {
        checkFirst();
        if (writer.rows() > 0 || rowsSent == 0) {
            flush();
        }
    }

    private synchronized void close() {
        closed = true;
    }

    private void flush() {
        if (rowsSent == 0) {
            responses.send(ExecutePlanResponse.newBuilder().setSchema(ProtoTypes.write(writer.settleSchema())));
        }
        ArrowBatch.Builder batch =
                ArrowBatch.newBuilder().setRowCount(writer.rows()).setStartOffset(rowsSent);
        rowsSent += writer.rows();
        byte[] data = writer.takeStream();
        int step = chunkBytes == 0 ? data.length : chunkBytes;
        int chunks = (data.length - 1) / step + 1;
        for (int i = 0; i < chunks; i++) {
            if (chunkBytes > 0) {
                batch.setChunkIndex(i).setNumChunksInBatch(chunks);
            }
            batch.setData(UnsafeByteOperations.unsafeWrap(data, i * step, Math.min(step, data.length - i * step)));
            responses.send(ExecutePlanResponse.newBuilder().setArrowBatch(batch));
        }
        lastSent = System.nanoTime();
    }
}
