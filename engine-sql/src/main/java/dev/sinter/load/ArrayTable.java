package dev.sinter.load;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.table.ScanRequest;
import dev.sinter.table.Table;
import dev.sinter.table.TableSource;
import dev.sinter.text.Names;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.types.ops.JavaScalars;
import dev.sinter.types.ops.TypeOps;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.BooleanVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.FloatVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An application's arrays as columns. A vector has no offset into its array, so each worker moves one batch at a time
 * of the columns that it needs into vectors of its own. There are no statistics, since the arrays may change.
 */
public final class ArrayTable implements Table, TableSource {
    private static final int MORSEL_ROWS = 64 * ColumnarBatch.ROWS;

    private final Schema schema;
    private final List<Object> arrays;
    private final int rows;

    /** No columns and no rows. */
    public ArrayTable() {
        this(List.of(), List.of(), 0);
    }

    private ArrayTable(List<Field> fields, List<Object> arrays, int rows) {
        this.schema = new Schema(fields);
        this.arrays = arrays;
        this.rows = rows;
    }

    /** This table with one more column. */
    public ArrayTable with(String name, @Nullable Object array) {
        String column = "The column " + Names.quote(name);
        if (array == null || !array.getClass().isArray()) {
            throw new SinterException("22023", column + " needs an array");
        }
        Class<?> element = array.getClass().getComponentType();
        Class<?> boxed = MethodType.methodType(element).wrap().returnType();
        DataType type = JavaScalars.typeOf(boxed);
        if (type == null || boxed != TypeOps.of(type).javaClass(type)) {
            throw SinterException.unsupported(
                    "a column from a " + array.getClass().getTypeName());
        }
        int length = Array.getLength(array);
        for (Field field : schema.fields()) {
            if (Names.key(field.name()).equals(Names.key(name))) {
                throw new SinterException("42711", column + " is given twice");
            }
            if (length != rows) {
                throw new SinterException(
                        "22023",
                        column + " has " + length + " values, but " + Names.quote(field.name()) + " has " + rows);
            }
        }
        List<Field> fields = new ArrayList<>(schema.fields());
        fields.add(new Field(name, type, !element.isPrimitive()));
        List<Object> all = new ArrayList<>(arrays);
        all.add(array);
        return new ArrayTable(fields, all, length);
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public TableSource snapshot() {
        return this;
    }

    @Override
    public boolean isSelfContained() {
        return true;
    }

    @Override
    public long rowCount() {
        return rows;
    }

    @Override
    public String describe() {
        return "arrays";
    }

    @Override
    public BatchSource scan(ScanRequest request, QueryContext context) {
        List<Integer> ordinals = request.ordinals();
        return new BatchSource() {
            @Override
            public int morsels() {
                return (int) ((rows + (long) MORSEL_ROWS - 1) / MORSEL_ROWS);
            }

            @Override
            public BatchIterator newIterator() {
                return new Slices(ordinals, context.cancellation());
            }
        };
    }

    private final class Slices implements BatchIterator {
        private final List<Integer> ordinals;
        private final Cancellation cancellation;
        private final ColumnarBatch batch;
        private final ColumnWriter[] writers;
        private int next;
        private int end;

        Slices(List<Integer> ordinals, Cancellation cancellation) {
            this.ordinals = ordinals;
            this.cancellation = cancellation;
            ColumnVector[] vectors = new ColumnVector[ordinals.size()];
            writers = new ColumnWriter[vectors.length];
            for (int i = 0; i < vectors.length; i++) {
                Field field = schema.field(ordinals.get(i));
                vectors[i] = ColumnVector.of(field.type(), ColumnarBatch.ROWS);
                writers[i] = new ColumnWriter(field, vectors[i], UnaryOperator.identity());
            }
            batch = new ColumnarBatch(vectors, 0);
        }

        @Override
        public void open(int morsel) {
            next = morsel * MORSEL_ROWS;
            end = next + Math.min(MORSEL_ROWS, rows - next);
        }

        @Override
        public @Nullable ColumnarBatch next() {
            int count = Math.min(ColumnarBatch.ROWS, end - next);
            if (count <= 0) {
                return null;
            }
            cancellation.check();
            batch.clear();
            for (int i = 0; i < writers.length; i++) {
                int ordinal = ordinals.get(i);
                if (arrays.get(ordinal) instanceof Object[] objects) {
                    convert(objects, count, writers[i], schema.field(ordinal));
                } else {
                    move(arrays.get(ordinal), count, batch.columns[i]);
                }
            }
            batch.setSize(count);
            next += count;
            return batch;
        }

        private void convert(@Nullable Object[] objects, int count, ColumnWriter writer, Field field) {
            for (int row = next; row < next + count; row++) {
                try {
                    writer.appendObject(objects[row]);
                } catch (SinterException e) {
                    throw RowAppender.locate(e, row, field.name());
                }
            }
        }

        private void move(Object array, int count, ColumnVector vector) {
            if (array instanceof long[] longs) {
                System.arraycopy(longs, next, ((LongVector) vector).values, 0, count);
            } else if (array instanceof double[] doubles) {
                System.arraycopy(doubles, next, ((DoubleVector) vector).values, 0, count);
            } else if (array instanceof int[] ints) {
                System.arraycopy(ints, next, ((IntVector) vector).values, 0, count);
            } else if (array instanceof float[] floats) {
                System.arraycopy(floats, next, ((FloatVector) vector).values, 0, count);
            } else if (array instanceof boolean[] booleans) {
                System.arraycopy(booleans, next, ((BooleanVector) vector).values, 0, count);
            } else {
                int[] widened = ((IntVector) vector).values;
                for (int i = 0; i < count; i++) {
                    widened[i] = array instanceof short[] shorts ? shorts[next + i] : ((byte[]) array)[next + i];
                }
            }
        }
    }
}
