package dev.sinter.files.binary;

import dev.sinter.SinterException;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.access.Disk;
import dev.sinter.files.format.FileFormat;
import dev.sinter.files.format.FileScan;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.table.ScanFilter;
import dev.sinter.text.Names;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import dev.sinter.vector.ValueLimits;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A file as one row. Its bytes are read only for a query that uses {@code content}, and are never unpacked. */
final class BinaryFileFormat implements FileFormat {
    private static final Schema COLUMNS = new Schema(List.of(
            new Field("path", AtomicType.STRING),
            new Field("modificationTime", AtomicType.TIMESTAMP),
            new Field("length", AtomicType.LONG),
            new Field("content", AtomicType.BINARY)));

    @Override
    public Schema infer(DataFile file, QueryContext context) {
        return COLUMNS;
    }

    @Override
    public Schema inferTogether(List<DataFile> files, QueryContext context) {
        return COLUMNS;
    }

    @Override
    public void check(Schema given) {
        for (Field field : given.fields()) {
            if (!COLUMNS.field(COLUMNS.indexOf(field.name())).type().equals(field.type())) {
                throw new SinterException(
                        "42K09",
                        "The columns of binaryFile are "
                                + StructType.of(COLUMNS).toDDL());
            }
        }
    }

    @Override
    public FileScan open(DataFile file, Schema table) {
        return new FileScan() {
            @Override
            public long rowCount() {
                return 1;
            }

            @Override
            public BatchSource read(List<Integer> ordinals, List<ScanFilter> filters, QueryContext context) {
                return new BatchSource() {
                    @Override
                    public int morsels() {
                        return 1;
                    }

                    @Override
                    public BatchIterator newIterator() {
                        return new OneRow(
                                file, ordinals.stream().map(table::field).toList(), context);
                    }
                };
            }
        };
    }

    private static final class OneRow implements BatchIterator {
        private final DataFile file;
        private final Schema columns;
        private final MemoryBudget.Reservation memory;
        private boolean given;

        OneRow(DataFile file, List<Field> columns, QueryContext context) {
            this.file = file;
            this.columns = new Schema(columns);
            this.memory = context.memory().reservation("the content of " + file.path());
        }

        @Override
        public void open(int morsel) {
            given = false;
        }

        @Override
        public @Nullable ColumnarBatch next() {
            if (given) {
                return null;
            }
            given = true;
            ColumnarBatch batch = ColumnarBatch.of(columns.types(), 1);
            batch.append(columns.fields().stream().map(this::valueOf).toArray(Value[]::new));
            return batch;
        }

        private Value valueOf(Field column) {
            Value value = new Value();
            return switch (Names.key(column.name())) {
                // Spark writes a local file's URI with one slash, and does not escape it.
                case "path" ->
                    value.setString(
                            Disk.isLocal(file.path())
                                    ? "file:" + file.path().toUri().getPath()
                                    : file.path().toUri().toString());
                case "modificationtime" ->
                    value.setLong(TimeUnit.MILLISECONDS.toMicros(file.modified().toMillis()));
                case "length" -> value.setLong(file.size());
                default -> value.setBytes(content(), 0, (int) file.size());
            };
        }

        private byte[] content() {
            if (file.size() > ValueLimits.VALUE_BYTES) {
                throw new SinterException(
                        "54000",
                        "Cannot read " + file.path() + ": it is longer than the " + ValueLimits.VALUE_BYTES
                                + " bytes that a value can have");
            }
            // The array and the batch's copy.
            memory.resize(2 * file.size());
            byte[] bytes = new byte[(int) file.size()];
            file.read(0, bytes, 0, bytes.length);
            return bytes;
        }

        @Override
        public void close() {
            memory.release();
        }
    }
}
