package dev.sinter.runtime.join;

import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One worker's access to the table that each morsel of a join probes. As an iterator it gives the morsel's tail: the
 * build rows that are output by whether they have matched, which are to be read after the probe.
 */
public abstract class BuildSide implements BatchIterator {
    private final JoinSpec spec;
    private @Nullable JoinTable table;
    private @Nullable BatchIterator tail;
    private @Nullable BatchIterator spilledTail;
    private @Nullable BatchIterator source;
    private int page;
    private int endPage;
    private boolean pageOpen;

    public BuildSide(JoinSpec spec) {
        this.spec = spec;
    }

    /** Moves to one of the join's morsels, and returns the streamed side's morsel for it, or -1 if it has only a tail. */
    public abstract int start(int morsel);

    /** Moves to another table and other streamed rows of the same morsel, if there are any. */
    public boolean nextPass() {
        return false;
    }

    /** Whether the table's index gives only rows that have passed the condition. */
    public final boolean replays() {
        return spilledTail != null;
    }

    /** The rows that probe the table, for a join that {@link JoinInputs#readsBatches reads batches}. */
    public final BatchIterator streamed() {
        return new BatchIterator() {
            @Override
            public void open(int morsel) {
                if (source != null) {
                    source.open(morsel);
                }
            }

            @Override
            public @Nullable ColumnarBatch next() {
                return source == null ? null : source.next();
            }
        };
    }

    public final JoinTable table() {
        return Objects.requireNonNull(table);
    }

    /** Takes another table, or lets go of the present one. */
    public final void use(@Nullable JoinTable next) {
        table = next;
        tail = null;
        spilledTail = null;
        source = null;
        setTail(0, 0);
    }

    /** Takes the streamed rows, the table and the tail of a join that was worked out on disk. */
    public final void use(MatchReplay replay, BatchIterator replayedTail) {
        use(replay.table);
        source = replay;
        spilledTail = replayedTail;
    }

    /** Says which rows probe the present table. */
    final void stream(BatchIterator rows) {
        source = rows;
    }

    /** Says which pages of the table make the morsel's tail. */
    public final void setTail(int from, int to) {
        page = from;
        endPage = to;
        pageOpen = false;
    }

    /** {@link #start} has chosen the rows. */
    @Override
    public final void open(int morsel) {}

    @Override
    public final @Nullable ColumnarBatch next() {
        if (spilledTail != null) {
            return spilledTail.next();
        }
        for (; page < endPage; page++) {
            if (tail == null) {
                tail = spec.tail(table());
            }
            if (!pageOpen) {
                tail.open(page);
            }
            ColumnarBatch batch = tail.next();
            pageOpen = batch != null;
            if (pageOpen) {
                return batch;
            }
        }
        return null;
    }
}
