package dev.sinter.files.write;

import dev.sinter.vector.BatchSink;
import dev.sinter.vector.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Writes each morsel as one part. */
final class MorselParts implements BatchSink {
    private final PartFiles files;
    private PartFiles.@Nullable Part part;
    private int current;

    MorselParts(PartFiles files) {
        this.files = files;
    }

    @Override
    public void accept(int morsel, ColumnarBatch batch) {
        if (part == null || morsel != current) {
            finish();
            part = files.part("", morsel);
            current = morsel;
        }
        part.write(batch);
    }

    @Override
    public void finish() {
        if (part != null) {
            part.finish();
        }
    }
}
