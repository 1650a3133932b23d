package dev.sinter.spark.code;

import dev.sinter.SinterException;
import dev.sinter.expression.Expression;
import dev.sinter.extension.TableFunction;
import dev.sinter.spark.convert.FromSpark;
import dev.sinter.spark.convert.ToSpark;
import dev.sinter.text.Names;
import dev.sinter.types.DataType;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;
import scala.collection.AbstractIterator;
import scala.collection.IterableOnce;
import scala.runtime.AbstractFunction1;

/** The rows of a table function on constants, made as Spark reads them, so that a LIMIT ends an endless stream. */
final class StreamedRows extends AbstractFunction1<Row, IterableOnce<InternalRow>> implements Serializable {
    private static final long serialVersionUID = 1;

    private final String name;
    private final SerializedClosure<TableFunction> function;
    private final DataType[] types;
    private final @Nullable Object[] arguments;

    StreamedRows(TableFunction.Invocation call) {
        name = call.function().name();
        function = new SerializedClosure<>("the function " + Names.quote(name), TableFunction.class, call.function());
        types = Expression.typesOf(List.copyOf(call.arguments())).toArray(DataType[]::new);
        arguments = new Object[types.length];
        Arrays.setAll(arguments, i -> ToSpark.value(call.arguments().get(i).value(), types[i]));
    }

    @Override
    public IterableOnce<InternalRow> apply(Row nothing) {
        Value[] values = new Value[types.length];
        Arrays.setAll(values, i -> FromSpark.value(arguments[i], types[i]));
        BatchIterator batches = function.open().rows(values);
        TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> batches.close());
        return new Rows(batches);
    }

    @Override
    public String toString() {
        return name;
    }

    private static final class Rows extends AbstractIterator<InternalRow> {
        private final BatchIterator batches;
        private boolean opened;
        private @Nullable ColumnarBatch batch;
        private int position;

        Rows(BatchIterator batches) {
            this.batches = batches;
        }

        @Override
        public boolean hasNext() {
            if (!opened || (batch != null && position == batch.size)) {
                try {
                    if (!opened) {
                        opened = true;
                        batches.open(0);
                    }
                    batch = batches.next();
                    position = 0;
                } catch (SinterException error) {
                    throw TaskFailures.portable(error);
                }
            }
            return batch != null;
        }

        @Override
        public InternalRow next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            return ToSpark.row(Objects.requireNonNull(batch), position++);
        }
    }
}
