package dev.sinter.database.table;

import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives batches other types of the same layouts, such as those that the files hold. For one thread. */
final class Relabelling {
    private final List<DataType> types;
    private final @Nullable ColumnVector[] copies;
    private final ColumnarBatch output;

    Relabelling(List<DataType> types) {
        this.types = types;
        copies = new ColumnVector[types.size()];
        output = new ColumnarBatch(new ColumnVector[types.size()], 0);
    }

    /** The first columns of a batch, valid as long as it is. Only those whose types differ are copied. */
    ColumnarBatch apply(ColumnarBatch batch) {
        for (int i = 0; i < copies.length; i++) {
            ColumnVector column = batch.columns[i];
            if (column.type != types.get(i) && !column.type.equals(types.get(i))) {
                ColumnVector copy = copies[i];
                if (copy == null) {
                    copy = ColumnVector.of(types.get(i), batch.size);
                    copies[i] = copy;
                }
                copy.clear();
                copy.appendRange(column, 0, batch.size);
                column = copy;
            }
            output.columns[i] = column;
        }
        output.size = batch.size;
        return output;
    }
}
