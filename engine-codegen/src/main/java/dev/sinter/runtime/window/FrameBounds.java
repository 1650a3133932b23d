package dev.sinter.runtime.window;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Frame;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The frame of each row of a slice. Within a block neither bound ever moves back, and no frame ends before it starts. */
final class FrameBounds {
    /** For each row, the first row of its frame. */
    int[] starts = {};

    /** For each row, the row after its frame. */
    int[] ends = {};

    private final Frame frame;
    private final PartitionBlock block;
    private final @Nullable RangeCursor startCursor;
    private final @Nullable RangeCursor endCursor;
    private int[] ownStarts = {};
    private int[] ownEnds = {};
    private long slice;

    FrameBounds(WindowFrame frame, PartitionBlock block, List<Attribute> input) {
        this.frame = frame.frame();
        this.block = block;
        this.startCursor = frame.start() == null ? null : new RangeCursor(frame.start(), block, input);
        this.endCursor = frame.end() == null ? null : new RangeCursor(frame.end(), block, input);
    }

    /** Moves to the block's current slice. */
    void update() {
        if (slice == block.slice) {
            return;
        }
        slice = block.slice;
        Runs partitions = block.partitions();
        if (ownStarts.length < block.count) {
            ownStarts = new int[partitions.starts.length];
            ownEnds = new int[partitions.starts.length];
        }
        if (frame.range()) {
            updateRange(partitions);
            return;
        }
        Frame.Bound start = frame.start();
        long after = frame.end().offset() + 1;
        starts = start.unbounded() ? partitions.starts : shifted(start.offset(), partitions, ownStarts);
        ends = frame.end().unbounded()
                ? partitions.ends
                : shifted(start.unbounded() ? after : Math.max(after, start.offset()), partitions, ownEnds);
    }

    private void updateRange(Runs partitions) {
        if (startCursor == null) {
            starts = frame.start().unbounded() ? partitions.starts : block.peers().starts;
        }
        if (endCursor == null) {
            ends = frame.end().unbounded() ? partitions.ends : block.peers().ends;
        } else {
            ends = endCursor.find(startCursor == null ? starts : partitions.starts, partitions.ends, true, ownEnds);
        }
        if (startCursor != null) {
            starts = startCursor.find(partitions.starts, ends, false, ownStarts);
        }
    }

    private int[] shifted(long offset, Runs partitions, int[] out) {
        long first = block.from + offset;
        for (int i = 0; i < block.count; i++) {
            out[i] = Math.max(partitions.starts[i], (int) Math.max(0, Math.min(partitions.ends[i], first + i)));
        }
        return out;
    }
}
