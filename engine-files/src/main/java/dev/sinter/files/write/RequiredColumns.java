package dev.sinter.files.write;

import dev.sinter.SinterException;
import dev.sinter.query.QueryContext;
import dev.sinter.storage.RowSupply;
import dev.sinter.text.Names;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.ColumnarBatch;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A query's rows, checked for NULLs in the columns that a table has declared NOT NULL. */
record RequiredColumns(RowSupply rows, Schema schema) implements RowSupply {
    @Override
    public QueryContext context() {
        return rows.context();
    }

    @Override
    public void inOrder(Consumer<ColumnarBatch> consumer) {
        rows.inOrder(batch -> consumer.accept(checked(batch)));
    }

    @Override
    public void inParallel(Supplier<BatchSink> sinks) {
        rows.inParallel(() -> {
            BatchSink sink = sinks.get();
            return new BatchSink() {
                @Override
                public void accept(int morsel, ColumnarBatch batch) {
                    sink.accept(morsel, checked(batch));
                }

                @Override
                public void finish() {
                    sink.finish();
                }
            };
        });
    }

    private ColumnarBatch checked(ColumnarBatch batch) {
        for (int i = 0; i < schema.size(); i++) {
            Field field = schema.field(i);
            for (int row = 0; !field.nullable() && row < batch.size; row++) {
                if (batch.columns[i].isNull(row)) {
                    throw new SinterException("23502", "The column " + Names.quote(field.name()) + " cannot be NULL");
                }
            }
        }
        return batch;
    }
}
