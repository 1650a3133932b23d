package dev.sinter.files.write;

import dev.sinter.context.Workers;
import dev.sinter.vector.ColumnarBatch;

/** Without partition columns, each worker writes one stretch of a round's rows as a part of its own. */
final class PlainRounds extends Rounds {
    private static final long MIN_PART_BYTES = 2 << 20;

    private long parts;

    PlainRounds(PartFiles files) {
        super(files);
    }

    @Override
    long hold(ColumnarBatch batch) {
        ColumnarBatch copy = batch.copy();
        held.add(copy);
        return copy.retainedBytes();
    }

    @Override
    void writeHeld(boolean last) {
        Workers workers = files.context.workers();
        int count = (int) Math.max(1, Math.min(workers.threads(), heldBytes / MIN_PART_BYTES));
        workers.forEach(count, task -> {
            PartFiles.Part part = files.part("", parts + task);
            int from = (int) ((long) held.size() * task / count);
            int to = (int) (held.size() * (task + 1L) / count);
            held.subList(from, to).forEach(part::write);
            part.finish();
        });
        parts += count;
    }
}
