package dev.sinter.files.csv;

import dev.sinter.serde.csv.FieldVariants;
import dev.sinter.table.BatchSource;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** Batches of {@code width} columns, some of them variants, that are made from batches with the fields as text. */
record VariantBatches(BatchSource texts, CsvOptions options, int width, Column column) implements BatchSource {
    interface Column {
        /** One of the batch's own columns, or {@code empty} once it has been filled with variants. */
        ColumnVector make(ColumnarBatch batch, int position, FieldVariants variants, ColumnVector empty);
    }

    @Override
    public int morsels() {
        return texts.morsels();
    }

    @Override
    public BatchIterator newIterator() {
        BatchIterator input = texts.newIterator();
        FieldVariants variants = new FieldVariants(options.forVariants());
        ColumnarBatch own = ColumnarBatch.of(Collections.nCopies(width, AtomicType.VARIANT), 0);
        ColumnarBatch output = new ColumnarBatch(new ColumnVector[width], 0);
        return new BatchIterator() {
            @Override
            public void open(int morsel) {
                input.open(morsel);
            }

            @Override
            public @Nullable ColumnarBatch next() {
                ColumnarBatch batch = input.next();
                if (batch == null) {
                    return null;
                }
                own.clear();
                for (int i = 0; i < width; i++) {
                    output.columns[i] = column.make(batch, i, variants, own.columns[i]);
                }
                output.size = batch.size;
                return output;
            }

            @Override
            public void close() {
                input.close();
            }
        };
    }
}
