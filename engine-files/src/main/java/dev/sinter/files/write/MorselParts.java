package dev.sinter.files.write;

import dev.sinter.vector.BatchSink;
import dev.sinter.vector.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Writes each morsel as one part, so that no worker depends on another. */
final class MorselParts implements BatchSink {
    private final ParallelWrite whole;
    private @Nullable ParallelWrite part;
    private @Nullable BatchSink sink;
    private int current;

    MorselParts(ParallelWrite whole) {
        this.whole = whole;
    }

    @Override
    public void accept(int morsel, ColumnarBatch batch) {
        if (sink == null || morsel != current) {
            finish();
            part = whole.part(morsel);
            sink = part.onlySink();
            current = morsel;
        }
        sink.accept(morsel, batch);
    }

    @Override
    public void finish() {
        if (part != null && sink != null) {
            sink.finish();
            part.finishFiles(false);
            part = null;
            sink = null;
        }
    }
}
