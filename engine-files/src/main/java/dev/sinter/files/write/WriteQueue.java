package dev.sinter.files.write;

import dev.sinter.memory.MemoryBudget;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Puts the pieces that the workers of a write make in order. Its lock covers only that bookkeeping. Encoding and writing are
 * jobs, which any worker takes.
 *
 * <pre>
 * span 0 (the head)   block  block  rows ─┐   a turn for each block ─── an offset ─── job: write it there
 * span 1              rows               ─┼─▶
 * span 2              rows  block        ─┘   rows, joined until they fill a block ─── job: encode them in their turn
 * </pre>
 *
 * A span is some consecutive morsels of one worker. Its pieces wait until all earlier spans have ended. A worker only
 * ever waits for the head or for a job, and both are in the hands of running threads, so the write always moves on.
 */
final class WriteQueue {
    private static final int POLL_MILLIS = 20;
    private static final long BYTES_PER_WORKER = 32 << 20;
    private static final long LEAST_PENDING_LIMIT = 256 << 20;

    private final PartFiles files;
    private final int fullRows;
    private final Deque<Span> spans = new ArrayDeque<>();
    private final Deque<Job> jobs = new ArrayDeque<>();
    private final Set<Destination> withPending = new LinkedHashSet<>();
    private final Set<Destination> withFile = new LinkedHashSet<>();

    /** The bytes in spans behind the head. */
    private long aheadBytes;

    /** The bytes of held rows that wait for more. */
    private long pendingBytes;

    /** The bytes in jobs and turns. */
    private long backlogBytes;

    private int workers = 1;
    private int waiting;
    private volatile long room;
    private volatile boolean busy;
    private volatile boolean hasIdle;
    private boolean stopped;
    private boolean ending;

    /** Either rows or a block. */
    record Piece(
            Destination destination,
            CopiedRows.@Nullable Slice rows,
            @Nullable EncodedBlock block) {
        long bytes() {
            return block != null
                    ? block.retainedBytes()
                    : Objects.requireNonNull(rows).bytes();
        }
    }

    /** The morsels from {@link #next} to before {@link #end} are still to be read. */
    static final class Span {
        int next;
        int end;
        private final List<Piece> pieces = new ArrayList<>();
        private boolean ended;
    }

    /** What a worker waits for, while it helps with jobs. */
    enum Goal {
        /** Memory for more of its own rows. */
        ROOM,
        /** The same, but jobs are left to others if there are few. */
        ROOM_WHILE_OTHERS_HELP,
        /** The end of all earlier spans. */
        HEAD,
        /** The end of all spans. */
        END
    }

    /** Work that needs no lock. */
    interface Job {
        void run(WorkerShare worker) throws IOException;
    }

    WriteQueue(PartFiles files) {
        this.files = files;
        this.fullRows = files.encoding.sizes().fullRows();
        measureRoom();
    }

    /** The memory that the write may count on, as it was a moment ago. */
    long room() {
        return room;
    }

    /** The most that one worker should hold of rows that are not encoded yet. */
    synchronized long stageBytes() {
        return room / 32 / workers;
    }

    synchronized void expectWorkers(int count) {
        workers = count;
    }

    /** Whether a worker has been waiting for a job. */
    boolean hasIdle() {
        return hasIdle;
    }

    /** Whether there may be a job, or a reason to wait. It takes no lock. */
    boolean isBusy() {
        return busy;
    }

    synchronized Span open() {
        spans.addLast(new Span());
        return spans.getLast();
    }

    synchronized void add(Span span, List<Piece> pieces) {
        measureRoom();
        for (Piece piece : pieces) {
            if (stopped) {
                discard(piece);
            } else if (isHead(span)) {
                sequence(piece);
            } else {
                span.pieces.add(piece);
                aheadBytes += piece.bytes();
            }
        }
        relieve();
        changed();
    }

    synchronized void end(Span span) {
        span.ended = true;
        while (!stopped && !spans.isEmpty() && spans.getFirst().ended) {
            spans.removeFirst();
            Span head = spans.peekFirst();
            if (head != null) {
                for (Piece piece : head.pieces) {
                    aheadBytes -= piece.bytes();
                    sequence(piece);
                }
                head.pieces.clear();
                relieve();
            }
        }
        changed();
    }

    /** After the last span, makes jobs of all that is left, and counts them. */
    synchronized int finish() {
        ending = true;
        encodeAllPending();
        for (Destination destination : List.copyOf(withFile)) {
            advance(destination);
        }
        return jobs.size();
    }

    /** Gives a destination a file even if it gets no rows. */
    synchronized void ensureFile(Destination destination) {
        fileOf(destination);
    }

    synchronized void stop() {
        stopped = true;
        jobs.clear();
        changed();
    }

    /** The next job, or null once the goal is reached. */
    synchronized @Nullable Job take(Goal goal, @Nullable Span span) {
        while (!stopped) {
            boolean reached = isReached(goal, span);
            int left = goal == Goal.ROOM_WHILE_OTHERS_HELP && reached ? 2 : 0;
            if (jobs.size() > left) {
                Job job = jobs.removeFirst();
                updateBusy();
                return job;
            }
            if (reached) {
                break;
            }
            pause();
        }
        return null;
    }

    private boolean isReached(Goal goal, @Nullable Span span) {
        return switch (goal) {
            case ROOM, ROOM_WHILE_OTHERS_HELP ->
                backlogBytes <= limit() && (aheadBytes <= limit() || span == null || isHead(span));
            case HEAD -> isHead(span);
            case END -> spans.isEmpty();
        };
    }

    @SuppressWarnings("WaitNotInLoop") // The loop is the caller's.
    private void pause() {
        files.context.cancellation().check();
        waiting++;
        hasIdle = true;
        try {
            wait(POLL_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            hasIdle = --waiting > 0;
        }
    }

    private boolean isHead(@Nullable Span span) {
        return span != null && span.equals(spans.peekFirst());
    }

    private long limit() {
        return Math.min(room / 8, BYTES_PER_WORKER * workers);
    }

    private void measureRoom() {
        MemoryBudget budget = files.context.memory();
        long own = aheadBytes + pendingBytes + backlogBytes;
        room = Math.max(0, Math.min(budget.limit() - budget.used() + own, budget.available()));
    }

    private void updateBusy() {
        busy = !jobs.isEmpty() || Math.max(aheadBytes, backlogBytes) > limit();
    }

    private void changed() {
        updateBusy();
        if (waiting > 0) {
            notifyAll();
        }
    }

    private static void discard(Piece piece) {
        if (piece.block != null) {
            piece.block.release();
        } else if (piece.rows != null) {
            piece.rows.rows().encoded(piece.rows.count());
        }
    }

    /** Takes a piece whose turn has come. */
    private void sequence(Piece piece) {
        Destination destination = piece.destination;
        if (piece.rows != null) {
            hold(destination, piece.rows);
        } else {
            encodePending(destination);
            Destination.Turn turn = new Destination.Turn();
            destination.turns.addLast(turn);
            fill(destination, turn, List.of(Objects.requireNonNull(piece.block)));
        }
    }

    private void hold(Destination destination, CopiedRows.Slice slice) {
        if (slice.from() == 0) {
            pendingBytes += slice.rows().bytes;
        }
        for (int done = 0; done < slice.count(); ) {
            long inFile = files.rowsPerFile - destination.countedRows;
            int count = (int) Math.min(Math.min(slice.count() - done, fullRows - destination.pendingRows), inFile);
            CopiedRows.Slice part =
                    count == slice.count() ? slice : new CopiedRows.Slice(slice.rows(), slice.from() + done, count);
            if (destination.pendingRows == 0) {
                withPending.add(destination);
            }
            destination.pending.add(part);
            destination.pendingRows += count;
            destination.pendingBytes += part.bytes();
            destination.countedRows += count;
            done += count;
            if (destination.pendingRows == fullRows
                    || count == inFile
                    || destination.pendingBytes > Math.min(BYTES_PER_WORKER, limit())) {
                encodePending(destination);
            }
        }
    }

    /** A copy is freed only with the last of its slices, so all that wait go together when memory grows short. */
    private void relieve() {
        if (pendingBytes > Math.min(room / 4, Math.max(LEAST_PENDING_LIMIT, 2 * BYTES_PER_WORKER * workers))) {
            encodeAllPending();
        }
    }

    private void encodeAllPending() {
        for (Destination destination : List.copyOf(withPending)) {
            encodePending(destination);
        }
    }

    private void encodePending(Destination destination) {
        if (destination.pendingRows == 0) {
            return;
        }
        for (CopiedRows.Slice slice : destination.pending) {
            slice.rows().unassigned -= slice.count();
            pendingBytes -= slice.rows().unassigned == 0 ? slice.rows().bytes : 0;
        }
        Destination.Turn turn = new Destination.Turn();
        turn.endsFile = destination.countedRows == files.rowsPerFile;
        destination.turns.addLast(turn);
        jobs.addLast(new Encode(destination, turn, destination.pending, destination.pendingBytes));
        backlogBytes += destination.pendingBytes;
        destination.countedRows = turn.endsFile ? 0 : destination.countedRows;
        destination.pending = new ArrayList<>();
        destination.pendingRows = 0;
        destination.pendingBytes = 0;
        withPending.remove(destination);
    }

    private void fill(Destination destination, Destination.Turn turn, List<EncodedBlock> blocks) {
        turn.blocks = new ArrayDeque<>(blocks);
        for (EncodedBlock block : blocks) {
            backlogBytes += block.retainedBytes();
        }
        advance(destination);
    }

    /** Gives places to the blocks that are ready, up to the first that is not. */
    private void advance(Destination destination) {
        while (!destination.turns.isEmpty()) {
            Destination.Turn turn = destination.turns.getFirst();
            if (turn.blocks == null || (!files.local && destination.file != null && destination.file.unwritten > 0)) {
                return;
            }
            EncodedBlock block = turn.blocks.removeFirst();
            OutputFile file = fileOf(destination);
            // Writes go before other jobs, since they free memory.
            jobs.addFirst(new Write(destination, file, block, file.place(block)));
            if (turn.blocks.isEmpty()) {
                destination.turns.removeFirst();
            }
            if (turn.blocks.isEmpty() && turn.endsFile) {
                seal(destination);
            } else if (file.length() >= files.bytesPerPart) {
                seal(destination);
                destination.part++;
                destination.fileInPart = 0;
            }
        }
        if (ending) {
            seal(destination);
        }
    }

    private OutputFile fileOf(Destination destination) {
        OutputFile file = destination.file;
        if (file == null) {
            if (files.areTooMany(withFile.size(), room)) {
                for (Destination other : List.copyOf(withFile)) {
                    seal(other);
                }
            }
            file = files.newFile(destination);
            destination.file = file;
            withFile.add(destination);
        }
        return file;
    }

    private void seal(Destination destination) {
        OutputFile file = destination.file;
        if (file != null) {
            destination.file = null;
            withFile.remove(destination);
            file.sealed = true;
            if (file.unwritten == 0) {
                jobs.addFirst(new Finish(file));
            }
        }
    }

    private final class Encode implements Job {
        private final Destination destination;
        private final Destination.Turn turn;
        private final List<CopiedRows.Slice> slices;
        private final long bytes;

        Encode(Destination destination, Destination.Turn turn, List<CopiedRows.Slice> slices, long bytes) {
            this.destination = destination;
            this.turn = turn;
            this.slices = slices;
            this.bytes = bytes;
        }

        @Override
        public void run(WorkerShare worker) {
            List<EncodedBlock> blocks = worker.spareEncoder().encode(slices);
            synchronized (WriteQueue.this) {
                backlogBytes -= bytes;
                fill(destination, turn, blocks);
                changed();
            }
        }
    }

    private final class Write implements Job {
        private final Destination destination;
        private final OutputFile file;
        private final EncodedBlock block;
        private final OutputFile.Place place;

        Write(Destination destination, OutputFile file, EncodedBlock block, OutputFile.Place place) {
            this.destination = destination;
            this.file = file;
            this.block = block;
            this.place = place;
        }

        @Override
        public void run(WorkerShare worker) throws IOException {
            file.write(block, place);
            block.release();
            synchronized (WriteQueue.this) {
                backlogBytes -= block.retainedBytes();
                if (--file.unwritten == 0 && file.sealed) {
                    jobs.addFirst(new Finish(file));
                }
                advance(destination);
                changed();
            }
        }
    }

    private record Finish(OutputFile file) implements Job {
        @Override
        public void run(WorkerShare worker) throws IOException {
            file.finish();
        }
    }
}
