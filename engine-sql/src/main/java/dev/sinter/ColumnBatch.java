package dev.sinter;

import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import dev.sinter.types.StructType;
import dev.sinter.vector.BooleanVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.FloatVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.Value;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of a result, by column. It never changes, and stays valid after its stream has moved on. Columns and rows
 * count from 0. A getter that gives a primitive allocates nothing, widens integers and floats, and fails on NULL.
 *
 * <pre>{@code
 * try (Stream<ColumnBatch> batches = orders.select("amount").batches()) {
 *     batches.forEach(batch -> {
 *         for (int row = 0; row < batch.numRows(); row++) {
 *             histogram.add(batch.getDouble(0, row));
 *         }
 *     });
 * }
 * }</pre>
 */
public final class ColumnBatch {
    private final StructType schema;
    private final ColumnarBatch rows;
    private final boolean javaTime;

    ColumnBatch(StructType schema, ColumnarBatch rows, boolean javaTime) {
        this.javaTime = javaTime;
        this.schema = schema;
        this.rows = rows;
    }

    public StructType schema() {
        return schema;
    }

    public int numRows() {
        return rows.size;
    }

    public int numCols() {
        return rows.columns.length;
    }

    public boolean isNullAt(int column, int row) {
        return vector(column, row).isNull(row);
    }

    public boolean getBoolean(int column, int row) {
        if (present(column, row) instanceof BooleanVector truths) {
            return truths.values[row];
        }
        throw mismatch(column, "boolean");
    }

    public int getInt(int column, int row) {
        if (present(column, row) instanceof IntVector integers && integers.type.isIntegral()) {
            return integers.values[row];
        }
        throw mismatch(column, "int");
    }

    public long getLong(int column, int row) {
        ColumnVector vector = present(column, row);
        if (!vector.type.isIntegral()) {
            throw mismatch(column, "long");
        }
        return vector instanceof LongVector longs ? longs.values[row] : getInt(column, row);
    }

    public float getFloat(int column, int row) {
        if (present(column, row) instanceof FloatVector floats) {
            return floats.values[row];
        }
        throw mismatch(column, "float");
    }

    public double getDouble(int column, int row) {
        ColumnVector vector = present(column, row);
        if (!vector.type.isFloating()) {
            throw mismatch(column, "double");
        }
        return vector instanceof DoubleVector doubles ? doubles.values[row] : getFloat(column, row);
    }

    public @Nullable String getString(int column, int row) {
        if (vector(column, row).type != AtomicType.STRING) {
            throw mismatch(column, "String");
        }
        return (String) get(column, row);
    }

    /** A value of any type as {@link Row} gives it, or null for NULL. */
    public @Nullable Object get(int column, int row) {
        ColumnVector vector = vector(column, row);
        return Actions.object(
                vector.read(row, new Value()), schema.field(column).type(), javaTime);
    }

    private ColumnVector vector(int column, int row) {
        if (column < 0 || column >= numCols() || row < 0 || row >= numRows()) {
            throw new SinterException(
                    "22003",
                    "There is no column " + column + ", row " + row + " in a batch of " + numCols() + " by "
                            + numRows());
        }
        return rows.columns[column];
    }

    private ColumnVector present(int column, int row) {
        ColumnVector vector = vector(column, row);
        if (vector.isNull(row)) {
            throw new SinterException(
                    "22004", "The column `" + schema.field(column).name() + "` is NULL: check isNullAt first");
        }
        return vector;
    }

    private SinterException mismatch(int column, String wanted) {
        Field field = schema.field(column);
        return new SinterException(
                "42K09", "Cannot read the " + field.type().sql() + " column `" + field.name() + "` as " + wanted);
    }
}
