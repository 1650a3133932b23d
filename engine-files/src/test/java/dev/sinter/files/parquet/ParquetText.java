package dev.sinter.files.parquet;

import dev.sinter.context.Settings;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.format.FormatRequest;
import dev.sinter.files.parquet.metadata.KeptFooters;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.table.ScanFilter;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.MapVector;
import dev.sinter.vector.RangeVector;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Reads files as tables do, and prints their values much as DuckDB does. */
final class ParquetText {
    private ParquetText() {}

    static QueryContext context() {
        QueryContext serial = QueryContext.serial(Settings.defaults());
        return new QueryContext(serial.settings(), new MemoryBudget(64 << 20), serial.cancellation(), serial.workers());
    }

    static ParquetFormat format(Map<String, String> options) {
        return new ParquetFormat(
                new FormatRequest(new FileOptions(options), ZoneOffset.UTC, false, false), new KeptFooters());
    }

    static Schema schema(Path path) {
        return format(Map.of()).infer(DataFile.of(path), context());
    }

    static List<String> rows(Path path) {
        return rows(path, Map.of(), schema(path).fields());
    }

    static List<String> rows(Path path, Field... fields) {
        return rows(path, Map.of(), List.of(fields));
    }

    static List<String> rows(Path path, Map<String, String> options, List<Field> fields) {
        return rows(path, options, fields, List.of());
    }

    static List<String> passing(Path path, ScanFilter filter) {
        return rows(path, Map.of(), schema(path).fields(), List.of(filter));
    }

    private static List<String> rows(
            Path path, Map<String, String> options, List<Field> fields, List<ScanFilter> filters) {
        BatchSource source = format(options)
                .open(DataFile.of(path), new Schema(fields))
                .read(IntStream.range(0, fields.size()).boxed().toList(), filters, context());
        List<String> rows = new ArrayList<>();
        try (BatchIterator iterator = source.newIterator()) {
            for (int morsel = 0; morsel < source.morsels(); morsel++) {
                iterator.open(morsel);
                for (ColumnarBatch batch = iterator.next(); batch != null; batch = iterator.next()) {
                    for (int row = 0; row < batch.size; row++) {
                        StringJoiner line = new StringJoiner("|");
                        for (ColumnVector column : batch.columns) {
                            line.add(text(column, row));
                        }
                        rows.add(line.toString());
                    }
                }
            }
        }
        return rows;
    }

    static String text(ColumnVector vector, int row) {
        if (vector.isNull(row)) {
            return "NULL";
        }
        if (vector instanceof StructVector struct) {
            StringJoiner text = new StringJoiner(", ", "{", "}");
            for (int i = 0; i < struct.fields.length; i++) {
                text.add("'" + ((StructType) struct.type).field(i).name() + "': " + text(struct.fields[i], row));
            }
            return text.toString();
        }
        if (vector instanceof RangeVector range) {
            boolean isMap = range instanceof MapVector;
            StringJoiner text = new StringJoiner(", ", isMap ? "{" : "[", isMap ? "}" : "]");
            for (int i = range.start(row); i < range.start(row) + range.length(row); i++) {
                text.add(text(range.children[0], i) + (isMap ? "=" + text(range.children[1], i) : ""));
            }
            return text.toString();
        }
        return scalar(vector.read(row, new Value()), vector.type);
    }

    private static String scalar(Value value, DataType type) {
        if (type instanceof DecimalType decimal) {
            return value.decimal(decimal).toPlainString();
        } else if (type == AtomicType.DATE) {
            return LocalDate.ofEpochDay(value.low).toString();
        } else if (type == AtomicType.TIMESTAMP || type == AtomicType.TIMESTAMP_NTZ) {
            return Instant.ofEpochSecond(value.low / 1_000_000, value.low % 1_000_000 * 1000)
                    .toString();
        }
        return switch (type.layout()) {
            case BOOLEAN -> String.valueOf(value.isTrue());
            case FLOAT, DOUBLE -> String.valueOf(value.real);
            case BYTES -> value.string();
            case WIDE -> (value.high >> 32) + " " + (int) value.high + " " + value.low;
            default -> String.valueOf(value.low);
        };
    }
}
