package dev.sinter.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.context.Settings;
import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.table.ScanColumn;
import dev.sinter.table.ScanFilter;
import dev.sinter.table.ScanRequest;
import dev.sinter.table.TableWriter;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Writes rows of boxed values (Long, Double, String, BigInteger or a List of Longs) into tables and reads them back. */
final class TestTables {
    private TestTables() {}

    static QueryContext context() {
        return QueryContext.serial(Settings.defaults());
    }

    static MemoryTable table(DataType... types) {
        List<Field> fields = new ArrayList<>();
        for (DataType type : types) {
            fields.add(new Field("c" + fields.size(), type));
        }
        return new MemoryTable(new Schema(fields));
    }

    static List<List<Object>> column(int rows, IntFunction<Object> value) {
        return IntStream.range(0, rows)
                .mapToObj(row -> Collections.singletonList(value.apply(row)))
                .toList();
    }

    /** Appends rows in morsels of a size, which two sinks take in turn. */
    static void append(MemoryTable table, List<List<Object>> rows, int morselRows) {
        TableWriter writer = begin(table, context());
        List<BatchSink> sinks = List.of(writer.newSink(), writer.newSink());
        for (int from = 0, morsel = 0; from < rows.size(); from += morselRows, morsel++) {
            List<List<Object>> part = rows.subList(from, Math.min(rows.size(), from + morselRows));
            sinks.get(morsel % 2).accept(morsel, batch(table.schema(), part));
        }
        sinks.forEach(BatchSink::finish);
        writer.commit();
    }

    /** Deletes some ids, and appends rows in morsels of a size. */
    static ChangeSet changes(Schema schema, long[] deleted, List<List<Object>> rows, int morselRows) {
        try (ChangeBuilder builder = new ChangeBuilder(schema, ChangeBuilder.Shape.ROWS, context())) {
            List<BatchSink> sinks = List.of(builder.newSink(), builder.newSink());
            for (int from = 0, morsel = 0; from < rows.size(); from += morselRows, morsel++) {
                List<List<Object>> part = rows.subList(from, Math.min(rows.size(), from + morselRows));
                sinks.get(morsel % 2).accept(morsel, batch(schema, part));
            }
            return builder.build().withDeleted(deleted);
        }
    }

    static ColumnarBatch batch(Schema schema, List<List<Object>> rows) {
        ColumnarBatch batch = ColumnarBatch.of(schema.types(), rows.size());
        for (List<Object> row : rows) {
            for (int i = 0; i < row.size(); i++) {
                append(batch.columns[i], row.get(i));
            }
        }
        batch.size = rows.size();
        return batch;
    }

    static List<List<Object>> all(TableSnapshot table) {
        return read(table.scan(
                ScanRequest.of(IntStream.range(0, table.schema().size()).boxed().toList()), context()));
    }

    static List<List<Object>> read(BatchSource source) {
        List<List<Object>> rows = new ArrayList<>();
        BatchIterator iterator = source.newIterator();
        for (int morsel = 0; morsel < source.morsels(); morsel++) {
            iterator.open(morsel);
            for (ColumnarBatch batch = iterator.next(); batch != null; batch = iterator.next()) {
                assertThat(batch.size).isBetween(1, ColumnarBatch.ROWS);
                for (ColumnVector column : batch.columns) {
                    assertThat(column.size).isEqualTo(batch.size);
                    assertThat(column.size < column.capacity() && column.isNull(column.size))
                            .isFalse();
                }
                for (int row = 0; row < batch.size; row++) {
                    List<Object> values = new ArrayList<>();
                    for (ColumnVector column : batch.columns) {
                        values.add(get(column, row));
                    }
                    rows.add(values);
                }
            }
        }
        return rows;
    }

    private static void append(ColumnVector vector, Object value) {
        if (value == null) {
            vector.appendNull();
        } else if (value instanceof Long integer) {
            vector.append(new Value().setLong(integer));
        } else if (value instanceof Double real) {
            vector.append(new Value().setDouble(real));
        } else if (value instanceof String text) {
            vector.append(new Value().setString(text));
        } else if (value instanceof BigInteger wide) {
            vector.append(new Value().setUnscaled(wide));
        } else {
            ArrayVector arrays = (ArrayVector) vector;
            int start = arrays.elements.size;
            ((List<?>) value).forEach(element -> append(arrays.elements, element));
            arrays.appendArray(start);
        }
    }

    private static Object get(ColumnVector vector, int row) {
        if (vector.isNull(row)) {
            return vector instanceof BytesVector strings && strings.lengths[row] != 0 ? "a NULL with bytes" : null;
        }
        Value value = vector.read(row, new Value());
        return switch (vector.type.layout()) {
            case BOOLEAN, INT, LONG -> Long.valueOf(value.low);
            case FLOAT, DOUBLE -> Double.valueOf(value.real);
            case WIDE -> value.decimal((DecimalType) vector.type).unscaledValue();
            case BYTES -> value.string();
            case NESTED -> {
                ArrayVector arrays = (ArrayVector) vector;
                yield IntStream.range(0, arrays.lengths[row])
                        .mapToObj(i -> get(arrays.elements, arrays.starts[row] + i))
                        .toList();
            }
        };
    }

    static ScanRequest request(List<ScanColumn> columns, List<ScanFilter> kernels) {
        return new ScanRequest(columns, kernels, List.of(), -1);
    }

    static TableWriter begin(MemoryTable table, QueryContext context) {
        TableWriter writer = table.appender();
        writer.begin(context);
        return writer;
    }
}
