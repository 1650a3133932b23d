package dev.sinter.runtime.sort;

import dev.sinter.context.Cancellation;
import dev.sinter.spill.Block;
import dev.sinter.spill.SpillFile;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.RowBytes;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stable merge of some sorted runs, a page of each at a time. Of the pages in memory, the one that ends earliest bounds
 * the rows that are sure to come next. Those are copied together and sorted, which works on whole columns where a heap
 * would move row by row.
 */
final class RunMerge {
    private static final class Input {
        final Iterator<Block> blocks;
        final ColumnarBatch page;
        int position;

        Input(Iterator<Block> blocks, ColumnarBatch page) {
            this.blocks = blocks;
            this.page = page;
        }
    }

    private final SpillFile file;
    private final List<Input> inputs = new ArrayList<>();
    private final SortKeys keys;
    private final long pageBytes;
    private final Cancellation cancellation;
    private final RowSorter sorter;
    private final ColumnarBatch staged;
    private final ColumnarBatch output;
    private int[] order = {};
    private int position;
    private long wanted;

    /** It gives at most {@code limit} rows, in {@code output}, about {@code pageBytes} at a time. */
    RunMerge(
            SpillFile file,
            List<List<Block>> runs,
            ColumnarBatch output,
            SortKeys keys,
            long limit,
            long pageBytes,
            Cancellation cancellation) {
        this.file = file;
        this.output = output;
        this.keys = keys;
        this.wanted = limit;
        this.pageBytes = pageBytes;
        this.cancellation = cancellation;
        this.sorter = new RowSorter(keys, cancellation);
        this.staged = output.emptyLike(0);
        for (List<Block> run : runs) {
            inputs.add(new Input(run.iterator(), output.emptyLike(0)));
        }
    }

    @Nullable
    ColumnarBatch next() {
        output.clear();
        long room = pageBytes;
        while (room > pageBytes / 4 && output.size < ColumnarBatch.ROWS && wanted > 0) {
            cancellation.check();
            if (position == staged.size && !stage()) {
                break;
            }
            int most = (int) Math.min(wanted, Math.min(ColumnarBatch.ROWS - output.size, staged.size - position));
            int count = RowBytes.fitting(staged, order, position, most, room);
            output.appendRows(staged, order, position, count);
            position += count;
            wanted -= count;
            room = pageBytes - RowBytes.used(output);
        }
        return output.size == 0 ? null : output;
    }

    private boolean stage() {
        loadPages();
        if (inputs.isEmpty()) {
            return false;
        }
        int earliest = earliestEnd();
        ColumnarBatch bound = inputs.get(earliest).page;
        staged.clear();
        for (int i = 0; i < inputs.size(); i++) {
            Input input = inputs.get(i);
            // A later run's ties with the bound wait, since the bound's own run may have more of them.
            int end = i == earliest ? bound.size : firstPast(input, bound, i < earliest);
            if (end > input.position) {
                staged.appendRange(input.page, input.position, end - input.position);
                input.position = end;
            }
        }
        order = sorter.sort(staged);
        position = 0;
        return true;
    }

    private void loadPages() {
        for (int i = inputs.size() - 1; i >= 0; i--) {
            Input input = inputs.get(i);
            if (input.position < input.page.size) {
                continue;
            }
            if (input.blocks.hasNext()) {
                file.read(input.blocks.next(), input.page);
                input.position = 0;
            } else {
                inputs.remove(i);
            }
        }
    }

    private int earliestEnd() {
        int earliest = 0;
        for (int i = 1; i < inputs.size(); i++) {
            ColumnarBatch page = inputs.get(i).page;
            ColumnarBatch best = inputs.get(earliest).page;
            if (keys.compare(page, page.size - 1, best, best.size - 1, 0) < 0) {
                earliest = i;
            }
        }
        return earliest;
    }

    /** The first row of an input's page that must come after the last row of {@code bound}. */
    private int firstPast(Input input, ColumnarBatch bound, boolean takesTies) {
        int low = input.position;
        int high = input.page.size;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (keys.compare(input.page, middle, bound, bound.size - 1, 0) < (takesTies ? 1 : 0)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
