package dev.sinter.physical.window;

import dev.sinter.SinterException;
import dev.sinter.window.Frame;

/** The frame of each row of a slice. Within a block neither bound ever moves back, and no frame ends before it starts. */
final class FrameBounds {
    /** For each row, the first row of its frame. */
    int[] starts = {};

    /** For each row, the row after its frame. */
    int[] ends = {};

    private final Frame frame;
    private final PartitionBlock block;
    private int[] ownStarts = {};
    private int[] ownEnds = {};
    private long slice;

    FrameBounds(Frame frame, PartitionBlock block) {
        if (frame.range() && (frame.start().offset() != 0 || frame.end().offset() != 0)) {
            throw SinterException.unsupported("a RANGE frame with an offset");
        }
        this.frame = frame;
        this.block = block;
    }

    /** Moves to the block's current slice. */
    void update() {
        if (slice == block.slice) {
            return;
        }
        slice = block.slice;
        Runs partitions = block.partitions();
        if (ownStarts.length < block.count && !frame.range()) {
            ownStarts = new int[partitions.starts.length];
            ownEnds = new int[partitions.starts.length];
        }
        if (frame.start().unbounded()) {
            starts = partitions.starts;
        } else {
            starts =
                    frame.range() ? block.peers().starts : shifted(frame.start().offset(), partitions, ownStarts);
        }
        if (frame.end().unbounded()) {
            ends = partitions.ends;
        } else if (frame.range()) {
            ends = block.peers().ends;
        } else {
            long last = frame.end().offset();
            long after = frame.start().unbounded()
                    ? last + 1
                    : Math.max(last + 1, frame.start().offset());
            ends = shifted(after, partitions, ownEnds);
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
