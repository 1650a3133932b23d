package dev.sinter.database.table;

import dev.sinter.types.AtomicType;
import dev.sinter.types.Layout;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.FloatVector;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.RangeVector;
import dev.sinter.vector.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A few rows with adjacent ids, in the bytes that the log holds them in. They stay in the heap until a checkpoint.
 *
 * <pre>
 * block  = rows columns column*
 * column = id form length:4 value*       form: 0 an integer, 1 a float, 2 anything else; length: that of the values
 * value  = 0 | 1 body                    0 is NULL
 * body   = 0 | 1                         boolean
 *        | signed                        integers, dates, times, intervals, decimals of up to 18 digits
 *        | signed signed                 longer decimals: the high half, and the low
 *        | bits:4 | bits:8               float, double
 *        | length byte*                  string, binary, variant
 *        | length value*                 array; map, whose keys and values alternate
 *        | value*                        struct
 * </pre>
 */
@SuppressWarnings("ArrayRecordComponent")
record RowBlock(long firstId, long rows, byte[] encoded) implements StoredPart {
    private static final int INTEGER = 0;
    private static final int FLOAT = 1;
    private static final int OTHER = 2;

    /** What the objects around the bytes take. */
    private static final int OVERHEAD_BYTES = 96;

    static RowBlock of(long firstId, byte[] encoded) {
        return new RowBlock(firstId, new RecordInput(encoded).number(), encoded);
    }

    /** A batch with all of a table's columns, as rows whose ids start at 0. */
    static RowBlock encode(TableShape shape, ColumnarBatch batch) {
        RecordOutput out = new RecordOutput(batch.columns.length * (16 + 4 * batch.size));
        out.number(batch.size);
        out.number(batch.columns.length);
        Value value = new Value();
        for (int ordinal = 0; ordinal < batch.columns.length; ordinal++) {
            Layout layout = shape.schema.field(ordinal).type().layout();
            out.number(shape.id(ordinal));
            out.flag(layout == Layout.INT || layout == Layout.LONG ? INTEGER : layout == Layout.FLOAT ? FLOAT : OTHER);
            out.fixed(0, Integer.BYTES);
            int start = out.size();
            for (int row = 0; row < batch.size; row++) {
                write(batch.columns[ordinal], row, value, out);
            }
            out.fixedAt(start - Integer.BYTES, out.size() - start, Integer.BYTES);
        }
        return new RowBlock(0, batch.size, out.toBytes());
    }

    private static void write(ColumnVector column, int row, Value value, RecordOutput out) {
        boolean isNull = column.isNull(row) || column.type == AtomicType.NULL;
        out.flag(isNull ? 0 : 1);
        if (isNull) {
            return;
        }
        switch (column.type.layout()) {
            case BOOLEAN -> out.flag(column.read(row, value).isTrue() ? 1 : 0);
            case INT, LONG -> out.signed(column.read(row, value).low);
            case WIDE -> {
                out.signed(column.read(row, value).high);
                out.signed(value.low);
            }
            case FLOAT -> out.fixed(Float.floatToRawIntBits((float) column.read(row, value).real), Float.BYTES);
            case DOUBLE -> out.fixed(Double.doubleToRawLongBits(column.read(row, value).real), Double.BYTES);
            case BYTES -> out.bytes(column.read(row, value).bytes, value.offset, value.length);
            case NESTED -> {
                NestedVector nested = (NestedVector) column;
                if (nested instanceof RangeVector) {
                    out.number(nested.length(row));
                }
                for (int i = 0; i < nested.length(row); i++) {
                    for (ColumnVector child : nested.children) {
                        write(child, nested.start(row) + i, value, out);
                    }
                }
            }
        }
    }

    /**
     * Appends its rows to some vectors of equal size. A column that it lacks is NULL.
     *
     * @param byId the vector for each column's id, where that column is wanted
     */
    void decode(List<ColumnVector> into, @Nullable ColumnVector[] byId, Value value) {
        RecordInput in = new RecordInput(encoded);
        in.number();
        long size = into.isEmpty() ? 0 : into.get(0).size + rows;
        for (int left = in.count(); left > 0; left--) {
            int id = in.count();
            int form = in.flag();
            int end = (int) in.fixed(Integer.BYTES) + in.position;
            ColumnVector column = id < byId.length ? byId[id] : null;
            for (int row = 0; column != null && row < rows; row++) {
                read(in, form, column, value);
            }
            in.position = end;
        }
        for (ColumnVector column : into) {
            while (column.size < size) {
                column.appendNull();
            }
        }
    }

    private static void read(RecordInput in, int form, ColumnVector column, Value value) {
        if (in.flag() == 0) {
            column.appendNull();
            return;
        }
        switch (column.type.layout()) {
            case BOOLEAN -> column.append(value.setBoolean(in.flag() != 0));
            case INT, LONG -> column.append(value.setLong(in.signed()));
            case WIDE -> {
                long first = in.signed();
                column.append(form == INTEGER ? value.setWide(first >> 63, first) : value.setWide(first, in.signed()));
            }
            case FLOAT, DOUBLE ->
                column.append(value.setDouble(
                        form == FLOAT || column instanceof FloatVector
                                ? Float.intBitsToFloat((int) in.fixed(Float.BYTES))
                                : Double.longBitsToDouble(in.fixed(Double.BYTES))));
            case BYTES -> {
                int length = in.count();
                ((BytesVector) column).append(in.bytes, in.position, length);
                in.position += length;
            }
            case NESTED -> {
                NestedVector nested = (NestedVector) column;
                int start = nested.children[0].size;
                for (int left = nested instanceof RangeVector ? in.count() : 1; left > 0; left--) {
                    for (ColumnVector child : nested.children) {
                        read(in, OTHER, child, value);
                    }
                }
                nested.appendSince(start);
            }
        }
    }

    long heapBytes() {
        return (long) encoded.length + OVERHEAD_BYTES;
    }

    @Override
    public long endId() {
        return firstId + rows;
    }

    @Override
    public long bytes() {
        return encoded.length;
    }

    @Override
    public RowBlock shifted(long distance) {
        return new RowBlock(firstId + distance, rows, encoded);
    }
}
