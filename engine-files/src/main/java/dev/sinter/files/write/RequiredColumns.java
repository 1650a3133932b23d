package dev.sinter.files.write;

import dev.sinter.SinterException;
import dev.sinter.text.Names;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.ColumnarBatch;

/** Passes on a query's rows, checked for NULLs in the columns that a table has declared NOT NULL. */
record RequiredColumns(BatchSink sink, Schema schema) implements BatchSink {
    @Override
    public void accept(int morsel, ColumnarBatch batch) {
        for (int i = 0; i < schema.size(); i++) {
            Field field = schema.field(i);
            for (int row = 0; !field.nullable() && row < batch.size; row++) {
                if (batch.columns[i].isNull(row)) {
                    throw new SinterException("23502", "The column " + Names.quote(field.name()) + " cannot be NULL");
                }
            }
        }
        if (batch.size > 0) {
            sink.accept(morsel, batch);
        }
    }

    @Override
    public void finish() {
        sink.finish();
    }
}
