package dev.sinter.files.delta;

import dev.sinter.files.delta.log.JsonObject;
import dev.sinter.files.delta.log.JsonValues;
import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.table.ScanRequest;
import dev.sinter.table.Table;
import dev.sinter.table.TableSource;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Rows about a Delta table, each of which is made from a JSON object when a query reads it. */
final class ReportRows implements Table, TableSource {
    /** Few, so that a LIMIT reads few commits. */
    private static final int MORSEL_ROWS = Math.min(32, ColumnarBatch.ROWS);

    private final String title;
    private final Path root;
    private final Schema schema;
    private final int count;
    private final IntFunction<JsonObject> rows;

    ReportRows(String title, Path root, String columns, int count, IntFunction<JsonObject> rows) {
        this.title = title;
        this.root = root;
        this.schema = StructType.fromDDL(columns).toSchema();
        this.count = count;
        this.rows = rows;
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
    public String describe() {
        return title + " of delta " + root;
    }

    @Override
    public long rowCount() {
        return count;
    }

    @Override
    public BatchSource scan(ScanRequest request, QueryContext context) {
        List<Field> columns = request.ordinals().stream().map(schema::field).toList();
        return new BatchSource() {
            @Override
            public int morsels() {
                return (count + MORSEL_ROWS - 1) / MORSEL_ROWS;
            }

            @Override
            public BatchIterator newIterator() {
                return new Reader(columns);
            }
        };
    }

    private final class Reader implements BatchIterator {
        private final List<Field> columns;
        private int next;
        private int end;

        Reader(List<Field> columns) {
            this.columns = columns;
        }

        @Override
        public void open(int morsel) {
            next = morsel * MORSEL_ROWS;
            end = Math.min(count, next + MORSEL_ROWS);
        }

        @Override
        public @Nullable ColumnarBatch next() {
            ColumnarBatch batch = ColumnarBatch.of(new Schema(columns).types(), end - next);
            for (; next < end; next++, batch.size++) {
                JsonObject row = rows.apply(next);
                for (int i = 0; i < columns.size(); i++) {
                    JsonValues.append(row.get(columns.get(i).name()), batch.columns[i]);
                }
            }
            return batch.size == 0 ? null : batch;
        }

        @Override
        public void close() {}
    }
}
