package dev.sinter.files.write;

import dev.sinter.SinterException;
import dev.sinter.files.format.FileEncoding;
import dev.sinter.table.OrderedWrite;
import dev.sinter.text.Names;
import dev.sinter.types.Field;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.DebugFlags;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.ReadOnlyFileSystemException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One worker's part in a write. A run is consecutive rows of one span and one partition. A long run goes straight from
 * the query's batches to the encoder, with the codes that they carry. Short runs are copied and left to the {@link
 * WriteQueue}, which joins them with their neighbours from other workers.
 *
 * <p>The length of a run is known only at its end, so the worker goes by the runs so far. Long ones earn credit and short
 * ones use it up, and without credit a run is copied until it has proved long. So blocks are on average long enough.
 */
final class WorkerShare implements OrderedWrite.Share {
    private static final int STAGE_ROWS = 32 * ColumnarBatch.ROWS;
    private static final long STAGE_BYTES = 4 << 20;

    /** A batch whose runs are shorter on average is sorted by partition, together with its neighbours. */
    private static final int SHORT_RUN_ROWS = 64;

    /** A morsel with more rows may be the only one for a long time, so idle workers are given its rows to encode. */
    private static final long LONG_MORSEL_ROWS = 2L * DebugFlags.MORSEL_ROWS;

    private final ParallelWrite write;
    private final PartFiles files;
    private final WriteQueue queue;
    private final FileEncoding.Sizes sizes;
    private final List<Destination> destinations = new ArrayList<>();
    private final @Nullable PartitionRouter router;
    private @Nullable RowStage stage;
    private @Nullable BlockEncoder encoder;
    private @Nullable BlockEncoder spare;
    private WriteQueue.@Nullable Span span;
    private long stageBytes;
    private long morselRows;
    private int partition = -1;
    private long runRows;
    private long credit;

    /** Whether the run's rows go to the encoder. */
    private boolean direct;

    /** Whether the rest of the morsel is left to others. */
    private boolean handsOver;

    WorkerShare(ParallelWrite write) {
        this.write = write;
        this.files = write.files;
        this.queue = write.queue;
        this.sizes = files.encoding.sizes();
        this.router = write.partitioning == null ? null : new PartitionRouter(write.partitioning, write, destinations);
    }

    @Override
    public int nextMorsel(int end) {
        if (span != null) {
            write.morselEnded(morselRows);
            if (span.next == span.end && !write.extend(span, end)) {
                finish();
            }
        }
        morselRows = 0;
        handsOver = false;
        if (span == null) {
            span = write.deal(end);
        }
        if (span == null) {
            help(WriteQueue.Goal.END);
            return -1;
        }
        stageBytes = Math.min(STAGE_BYTES, queue.stageBytes());
        return span.next++;
    }

    @Override
    public void accept(int morsel, ColumnarBatch batch) {
        if (batch.size == 0) {
            return;
        }
        files.context.cancellation().check();
        requireValues(batch);
        ColumnarBatch stored = write.partitioning == null ? batch : write.partitioning.stored(batch);
        if (!files.encoding.survey(stored)) {
            help(WriteQueue.Goal.HEAD);
        }
        if (router != null) {
            addRouted(stored, router.route(batch), router.partitions);
        } else {
            if (destinations.isEmpty()) {
                destinations.add(write.destination(""));
            }
            addRun(stored, 0, stored.size, 0);
        }
        morselRows += batch.size;
        if (queue.isBusy()) {
            help(handsOver ? WriteQueue.Goal.ROOM_WHILE_OTHERS_HELP : WriteQueue.Goal.ROOM);
        }
    }

    /** Ends the open span. */
    @Override
    public void finish() {
        if (span != null) {
            endRun();
            drainStage();
            queue.end(span);
            span = null;
            help(WriteQueue.Goal.ROOM);
        }
    }

    /** Does jobs until there are none and the goal is reached. */
    void help(WriteQueue.Goal goal) {
        for (WriteQueue.Job job = queue.take(goal, span); job != null; job = queue.take(goal, span)) {
            files.context.cancellation().check();
            try {
                job.run(this);
            } catch (IOException | UncheckedIOException | ReadOnlyFileSystemException e) {
                throw files.failure(e);
            }
        }
    }

    /** An encoder without an open block. */
    BlockEncoder spareEncoder() {
        if (encoder == null || encoder.openRows() == 0) {
            return encoder();
        }
        if (spare == null) {
            spare = files.newEncoder(write.pages);
        }
        return spare;
    }

    void release() {
        if (encoder != null) {
            encoder.release();
        }
        if (spare != null) {
            spare.release();
        }
        if (stage != null) {
            stage.release();
        }
        if (router != null) {
            router.release();
        }
    }

    private void requireValues(ColumnarBatch batch) {
        for (int i = 0; files.kind != PartFiles.Kind.ONE_FILE && i < batch.columns.length; i++) {
            Field field = write.schema.field(i);
            boolean[] nulls = batch.columns[i].nulls;
            for (int row = 0; nulls != null && !field.nullable() && row < batch.size; row++) {
                if (nulls[row]) {
                    throw new SinterException("23502", "The column " + Names.quote(field.name()) + " cannot be NULL")
                            .named("NOT_NULL_ASSERT_VIOLATION");
                }
            }
        }
    }

    private void addRouted(ColumnarBatch batch, int runs, int[] partitions) {
        if (runs == 1) {
            addRun(batch, 0, batch.size, partitions[0]);
        } else if (runs > 2 && runs * SHORT_RUN_ROWS > batch.size) {
            endRun();
            credit = 0;
            stage().addMixed(batch, partitions);
            drainStageIfFull();
        } else {
            int from = 0;
            for (int row = 1; row <= batch.size; row++) {
                if (row == batch.size || partitions[row] != partitions[from]) {
                    addRun(batch, from, row - from, partitions[from]);
                    from = row;
                }
            }
        }
    }

    private void addRun(ColumnarBatch batch, int from, int count, int ofRows) {
        if (ofRows != partition) {
            endRun();
            partition = ofRows;
        }
        runRows += count;
        if (!direct) {
            long weight = batch.weigh(from, count);
            long held = stage != null && stage.holdsOnly(partition) ? stage.bytes() : 0;
            if (!mayEncode() || (credit == 0 && runRows < sizes.leastRows() && held + weight < stageBytes)) {
                hold(batch, from, count, weight);
                return;
            }
            startEncoding();
        }
        encode(batch, from, count);
    }

    private void hold(ColumnarBatch batch, int from, int count, long weight) {
        if (weight >= stageBytes || (!mayEncode() && 2 * count >= ColumnarBatch.ROWS)) {
            // On the stage such rows would only be copied a second time.
            drainStage();
            CopiedRows.Slice rows = RowStage.copy(batch, from, count, write.batches);
            pass(List.of(new WriteQueue.Piece(destinations.get(partition), rows, null)));
        } else {
            stage().add(batch, from, count, weight, partition);
            drainStageIfFull();
        }
    }

    /** Only the queue can tell where a file has all the rows that it may have, and it cannot cut a block. */
    private boolean mayEncode() {
        return !handsOver && files.rowsPerFile == Long.MAX_VALUE;
    }

    private void startEncoding() {
        direct = true;
        if (stage != null) {
            if (stage.holdsOnly(partition)) {
                encoder().add(stage.rows(), 0, stage.rows().size);
                stage.clear();
            }
            drainStage();
            stage.release();
        }
    }

    private void encode(ColumnarBatch batch, int from, int count) {
        BlockEncoder open = encoder();
        boolean wanted = morselRows >= LONG_MORSEL_ROWS && queue.hasIdle();
        int first = wanted ? (int) Math.min(count, Math.max(0, sizes.fullRows() - open.openRows())) : count;
        if (wanted && (open.openRows() == 0 || first < count)) {
            int taken = open.openRows() == 0 ? 0 : first;
            open.add(batch, from, taken);
            stopEncoding();
            handsOver = true;
            hold(batch, from + taken, count - taken, batch.weigh(from + taken, count - taken));
        } else {
            open.add(batch, from, count);
            passBlocks(open);
        }
    }

    private void stopEncoding() {
        if (direct) {
            encoder().endRows();
            passBlocks(encoder());
            direct = false;
        }
    }

    private void endRun() {
        stopEncoding();
        if (runRows > 0) {
            credit = Math.max(0, Math.min(2L * sizes.leastRows(), credit + runRows - sizes.leastRows()));
        }
        runRows = 0;
        partition = -1;
    }

    private void passBlocks(BlockEncoder from) {
        List<EncodedBlock> blocks = from.takeBlocks();
        for (int i = 0; i < blocks.size(); i++) {
            pass(List.of(new WriteQueue.Piece(destinations.get(partition), null, blocks.get(i))));
        }
    }

    private void drainStageIfFull() {
        if (stage().rows().size >= STAGE_ROWS || stage().bytes() >= stageBytes) {
            drainStage();
        }
    }

    private void drainStage() {
        if (stage != null && stage.rows().size > 0) {
            pass(stage.drain(destinations));
        }
    }

    private void pass(List<WriteQueue.Piece> pieces) {
        queue.add(Objects.requireNonNull(span), pieces);
    }

    private BlockEncoder encoder() {
        if (encoder == null) {
            encoder = files.newEncoder(write.pages);
        }
        return encoder;
    }

    private RowStage stage() {
        if (stage == null) {
            stage = new RowStage(files.schema, files.context.memory(), write.batches);
        }
        return stage;
    }
}
