package dev.sinter.runtime.join;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.interpreter.Evaluator;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;

/** One worker's means of giving streamed rows their packed keys, outside generated code. */
final class StreamedKeys {
    private final Evaluator evaluator;
    private final int[] inputs;
    private final Value[] row;
    private final LongVector packedKeys = new LongVector(AtomicType.LONG, 0);
    private final ColumnarBatch view;

    StreamedKeys(JoinInputs join) {
        List<Attribute> read = List.copyOf(join.spec().packedKey().references());
        evaluator = new Interpreter(read).bind(join.spec().packedKey());
        inputs = join.streamed().positionsOf(read);
        row = Value.row(inputs.length);
        view = new ColumnarBatch(new ColumnVector[join.streamed().output().size() + 1], 0);
    }

    /** The types of the streamed side's columns, and then the packed key's. */
    static List<DataType> typesOf(JoinInputs join) {
        List<DataType> types =
                new ArrayList<>(Expression.typesOf(join.streamed().output()));
        types.add(AtomicType.LONG);
        return types;
    }

    /** Lists the rows whose packed key, the last column, is not NULL, and returns how many they are. */
    static int select(ColumnarBatch batch, int from, int to, int[] rows) {
        ColumnVector last = batch.columns[batch.columns.length - 1];
        int count = 0;
        for (int i = from; i < to; i++) {
            rows[count] = i;
            count += last.isNull(i) ? 0 : 1;
        }
        return count;
    }

    /** The same rows with their packed keys as a last column, valid until the next call. */
    ColumnarBatch addTo(ColumnarBatch batch) {
        packedKeys.clear();
        for (int i = 0; i < batch.size; i++) {
            for (int column = 0; column < inputs.length; column++) {
                batch.columns[inputs[column]].read(i, row[column]);
            }
            packedKeys.append(evaluator.evaluate(row));
        }
        System.arraycopy(batch.columns, 0, view.columns, 0, view.columns.length - 1);
        view.columns[view.columns.length - 1] = packedKeys;
        view.size = batch.size;
        return view;
    }
}
