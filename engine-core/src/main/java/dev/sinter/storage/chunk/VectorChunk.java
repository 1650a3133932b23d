package dev.sinter.storage.chunk;

import dev.sinter.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Values that have no more compact form: nested ones, and decimals past 64 bits. */
final class VectorChunk extends Chunk {
    final ColumnVector values;

    VectorChunk(ColumnVector source, long @Nullable [] validity) {
        super(source.size, validity);
        values = ColumnVector.of(source.type, source.size);
        values.appendRange(source, 0, source.size);
    }

    @Override
    long valueBytes() {
        return values.retainedBytes();
    }
}
