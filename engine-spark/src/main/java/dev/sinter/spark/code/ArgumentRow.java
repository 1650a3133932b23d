package dev.sinter.spark.code;

import dev.sinter.spark.convert.FromSpark;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Value;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;

/** Spark's values as a row of Sinter's holders, which are good until the next row. One thread uses it. */
final class ArgumentRow {
    private final ColumnVector[] vectors;
    private final Value[] values;

    ArgumentRow(List<DataType> types) {
        vectors = new ColumnVector[types.size()];
        Arrays.setAll(vectors, i -> ColumnVector.of(types.get(i), 1));
        values = Value.row(types.size());
    }

    Value[] of(InternalRow row) {
        for (int i = 0; i < vectors.length; i++) {
            vectors[i].clear();
            FromSpark.append(row, i, vectors[i]);
            vectors[i].read(0, values[i]);
        }
        return values;
    }
}
