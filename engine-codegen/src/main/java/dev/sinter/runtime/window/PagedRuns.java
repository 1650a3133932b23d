package dev.sinter.runtime.window;

import dev.sinter.context.Cancellation;
import dev.sinter.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** The runs of a block that is on disk. Each run's end is found by reading ahead, which costs one pass in all. */
final class PagedRuns extends Runs {
    private final int[] keys;
    private final @Nullable Runs outer;
    private final BlockCursor ahead;
    private final ColumnVector[] current;
    private long slice;
    private int start;
    private int end;

    PagedRuns(int[] keys, @Nullable Runs outer, BlockCursor ahead, Cancellation cancellation) {
        super(keys, outer, cancellation);
        this.keys = keys;
        this.outer = outer;
        this.ahead = ahead;
        this.current = new ColumnVector[keys.length];
        for (int i = 0; i < keys.length; i++) {
            current[i] = ColumnVector.of(ahead.batch.columns[keys[i]].type, 1);
        }
    }

    @Override
    Runs at(PartitionBlock block) {
        if (slice == block.slice) {
            return this;
        }
        slice = block.slice;
        makeRoom(block.count);
        if (block.from == 0) {
            end = 0;
        }
        for (int i = 0; i < block.count; i++) {
            if (block.from + i == end) {
                start = end;
                end = outer == null
                        ? findEnd(Math.max(start + 1, block.rowsOfFirstPartition()), block.size())
                        : findEnd(start + 1, outer.ends[i]);
            }
            starts[i] = start;
            ends[i] = end;
        }
        return this;
    }

    /** The end of the run that the row before {@code from} is in. */
    private int findEnd(int from, int limit) {
        if (keys.length == 0 || from == limit) {
            return limit;
        }
        int place = ahead.at(from - 1);
        for (int i = 0; i < keys.length; i++) {
            current[i].clear();
            current[i].appendRange(ahead.batch.columns[keys[i]], place, 1);
        }
        int row = from;
        while (row < limit && isCurrent(ahead.at(row))) {
            row++;
        }
        return row;
    }

    private boolean isCurrent(int place) {
        for (int i = 0; i < keys.length; i++) {
            if (differ(current[i], 0, ahead.batch.columns[keys[i]], place)) {
                return false;
            }
        }
        return true;
    }
}
